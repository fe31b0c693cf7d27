import { useEffect, useState } from "react";

/** @typedef {{name: string, sow: string, note: string}} Seed */
/** @typedef {{id: string, member: string, seed: string, borrowed: string, due: string}} Loan */

/**
 * Gives nothing until the API has answered.
 * @template {"seeds" | "loans"} Name
 * @param {Name} name
 * @returns {{seeds: Seed[], loans: Loan[]}[Name] | undefined}
 */
export function useData(name) {
  const [data, setData] = useState();
  useEffect(() => {
    fetch(`${import.meta.API}/${name}.json`).then((response) => response.json()).then(setData);
  }, [name]);
  return data;
}
