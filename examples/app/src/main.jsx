import { createRoot } from "react-dom/client";
import { BrowserRouter, NavLink, Route, Routes } from "react-router";
import { Toaster } from "sonner";
import { Catalogue } from "./catalogue.jsx";
import { Loans } from "./loans.jsx";
import { Order } from "./order.jsx";

createRoot(/** @type {HTMLElement} */ (document.getElementById("root"))).render(
  <BrowserRouter>
    <nav>
      <NavLink to="/">Catalogue</NavLink>
      <NavLink to="/loans">Loans</NavLink>
      <NavLink to="/order">Order</NavLink>
    </nav>
    <main>
      <Routes>
        <Route path="/" element={<Catalogue />} />
        <Route path="/loans" element={<Loans />} />
        <Route path="/order" element={<Order />} />
        <Route path="*" element={<h1>Page not found</h1>} />
      </Routes>
    </main>
    <Toaster position="bottom-center" />
  </BrowserRouter>,
);
