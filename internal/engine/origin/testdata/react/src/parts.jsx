import { memo } from "react";
import * as Dialog from "@radix-ui/react-dialog";

const pill = "rounded whitespace-nowrap";

export const Card = memo(({ title, className = "", children }) => (
  <article className={`card ${className}`}>
    <h2>{title}</h2>
    {children}
  </article>
));

export function Badge() {
  return <span className={pill}>New</span>;
}

export function Modal({ className, children }) {
  return (
    <Dialog.Root open modal={false}>
      <Dialog.Portal>
        <Dialog.Content aria-describedby={undefined} className={`fixed ${className}`}>
          <Dialog.Title className="heading">Settings</Dialog.Title>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
