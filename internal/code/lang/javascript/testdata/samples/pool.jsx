export default function Pool({ items }) {
  return <ul>{items.map((item) => <li key={item}>EDIT</li>)}</ul>;
}

const Empty = () => <p>Nothing</p>;
