FROM scratch
COPY pool /EDIT
