import * as Dialog from "@radix-ui/react-dialog";

const rules = [
  "Take no more than three packets at a time.", "Sow them in the season that the packet names.",
  "Keep varieties apart, so that they do not cross.", "Let the best plants go to seed.",
  "Dry the seeds for two weeks.", "Write the variety and the year on the packet.",
  "Bring back at least as many as you took.", "Tell us if a crop fails. There is no fine.",
  "Do not return seeds from a sick plant.", "Do not sell what you have borrowed.",
];

export function Rules() {
  return (
    <Dialog.Root>
      <Dialog.Trigger>Rules</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content className="dialog">
          <Dialog.Title>Lending rules</Dialog.Title>
          <Dialog.Description>Every member agrees to these.</Dialog.Description>
          <ol>{rules.map((rule) => <li key={rule}>{rule}</li>)}</ol>
          <Dialog.Close id="close-rules">Close</Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
