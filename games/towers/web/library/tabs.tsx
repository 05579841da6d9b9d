import type { JSX } from "preact";

interface TabsProps<Tab> {
  tabs: readonly Tab[];
  chosen: Tab;
  nameOf(tab: NoInfer<Tab>): string;
  onChoose(tab: NoInfer<Tab>): void;
}

export function Tabs<Tab>({ tabs, chosen, nameOf, onChoose }: TabsProps<Tab>): JSX.Element {
  return (
    <div class="tabs">
      {tabs.map((tab) => (
        <button key={tab} type="button" aria-pressed={tab === chosen} onClick={() => onChoose(tab)}>
          {nameOf(tab)}
        </button>
      ))}
    </div>
  );
}
