import { createRoot } from "react-dom/client";
import * as Dialog from "@radix-ui/react-dialog";
import { Badge, Card, Modal } from "./parts.jsx";
import styles from "./page.module.css";

function Page() {
  return (
    <main>
      <h1 className={styles.title}>It's a {"<b>"} page</h1>
      <Card title="First"
        className="w-96">
        <p>Handed down</p>
      </Card>
      <Card title="Second" />
      <Badge />
      <Modal className="tall">
        <Dialog.Close asChild>
          <button className="close">Close</button>
        </Dialog.Close>
      </Modal>
    </main>
  );
}

createRoot(document.getElementById("app")).render(<Page />);
