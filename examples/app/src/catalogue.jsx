import * as Menu from "@radix-ui/react-dropdown-menu";
import * as Tabs from "@radix-ui/react-tabs";
import useEmblaCarousel from "embla-carousel-react";
import { useState } from "react";
import { Link } from "react-router";
import { useData } from "./data.js";
import { Rules } from "./rules.jsx";

const months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

export function Catalogue() {
  const seeds = useData("seeds");
  const [sowIn, setSowIn] = useState("");
  if (!seeds) return <div className="skeleton" />;
  return (
    <>
      <h1>Seed library</h1>
      <div className="toolbar">
        <Menu.Root>
          <Menu.Trigger>Filter</Menu.Trigger>
          <Menu.Content id="filter-menu" className="popup" align="start" sideOffset={4}>
            {["", ...new Set(seeds.map(({ sow }) => sow))].map((month) => (
              <Menu.Item key={month} onSelect={() => setSowIn(month)}>Sow in {month || "any month"}</Menu.Item>
            ))}
          </Menu.Content>
        </Menu.Root>
        <Rules />
      </div>
      <Carousel seeds={seeds.filter(({ sow }) => !sowIn || sow === sowIn)} />
      <Tabs.Root defaultValue="about">
        <Tabs.List className="tabs" aria-label="Guides">
          <Tabs.Trigger value="about">About</Tabs.Trigger>
          <Tabs.Trigger value="calendar">Calendar</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="about"><p>Borrow a packet in spring, and bring back seeds from your harvest.</p></Tabs.Content>
        <Tabs.Content value="calendar">
          <ol id="calendar">
            {months.map((month) => <li key={month}>{month}: {seeds.filter(({ sow }) => sow === month).length}</li>)}
          </ol>
        </Tabs.Content>
      </Tabs.Root>
    </>
  );
}

/** @param {{seeds: import("./data.js").Seed[]}} props */
function Carousel({ seeds }) {
  const [viewport] = useEmblaCarousel({ align: "start" });
  return (
    <div className="carousel" ref={viewport}>
      <div className="track">
        {seeds.map(({ name, note }) => (
          <article key={name}>
            <h2>{name}</h2>
            <p>{note}</p>
            <Link to="/order">Order</Link>
          </article>
        ))}
      </div>
    </div>
  );
}
