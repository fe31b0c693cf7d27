import { useData } from "./data.js";

const columns = /** @type {const} */ (["id", "member", "seed", "borrowed", "due"]);

export function Loans() {
  const loans = useData("loans");
  return (
    <>
      <h1>Loans</h1>
      {/* Nothing but the request says that the table is still to come. */}
      {loans && (
        <div className="table-scroller">
          <table id="loans">
            <thead><tr>{columns.map((column) => <th key={column}>{column}</th>)}</tr></thead>
            <tbody>
              {loans.map((loan) => (
                <tr key={loan.id}>{columns.map((column) => <td key={column}>{loan[column]}</td>)}</tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}
