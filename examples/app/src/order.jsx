import * as Select from "@radix-ui/react-select";
import { useEffect } from "react";
import { toast } from "sonner";
import { useData } from "./data.js";

export function Order() {
  const seeds = useData("seeds");
  useEffect(() => {
    if (seeds) toast("Orders are packed on Fridays.", import.meta.FAULTY ? { duration: Infinity, dismissible: false } : { duration: 1000 });
  }, [seeds]);
  /** @param {import("react").SyntheticEvent} event */
  const submit = (event) => {
    event.preventDefault();
    toast.success("Your packet is reserved.");
  };
  return (
    <form aria-busy={!seeds} onSubmit={submit}>
      <h1>Order a packet</h1>
      <label>Your name <input name="member" /></label>
      <Select.Root name="seed">
        <Select.Trigger aria-label="Variety"><Select.Value placeholder="Choose a variety" /></Select.Trigger>
        <Select.Portal>
          <Select.Content className="popup" position="popper" sideOffset={4}>
            <Select.Viewport>
              {seeds?.map(({ name }) => <Select.Item key={name} value={name}><Select.ItemText>{name}</Select.ItemText></Select.Item>)}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <div className="actions"><button id="reserve" type="submit">Reserve</button></div>
    </form>
  );
}
