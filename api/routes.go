package api

// Routes are HTTP routes. For a URL, the best match comes first.
type Routes struct {
	Standing
	Results []Route `json:"results"`
}

// Route is a route with one method. Its line is where its own pattern stands.
type Route struct {
	Line
	// Method is "ANY" if the route takes all.
	Method string `json:"method"`
	// Route is the whole pattern with its prefixes, in the framework's notation. ${NAME} stands for what is computed.
	Route string `json:"route"`
	// Handler is nil if it is outside the repository or was not found. One that is written in place has no name.
	Handler *Place `json:"handler"`
	// Certain is false if only a convention or a name leads to the handler.
	Certain bool `json:"certain"`
}
