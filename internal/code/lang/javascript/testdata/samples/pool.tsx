type Props = { items: string[] };

export const Pool = ({ items }: Props) => {
  return <p>{items[EDIT]}</p>;
};
