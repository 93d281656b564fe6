import { useState } from "react";

import type { Page } from "../address/fields";

export const PAGE_TITLES: Record<Page, string> = {
  boxes: "Dots and Boxes",
  pegs: "Pegs",
  levels: "Peg levels",
};

/** The name and the tabs. Each tab leads back to where its page was left. */
export function Header({ page, address }: { page?: Page; address: string }) {
  const [lastSeen, setLastSeen] = useState<Partial<Record<string, string>>>({});
  if (page && lastSeen[page] !== address) setLastSeen({ ...lastSeen, [page]: address });

  return (
    <header className="header">
      <h1>
        <img src="icon.svg" alt="" width={26} height={26} />
        <span>pegbox</span>
      </h1>
      <nav aria-label="Pages">
        {Object.entries(PAGE_TITLES).map(([name, title]) => (
          <a
            key={name}
            href={lastSeen[name] ?? `#${name}`}
            aria-current={name === page ? "page" : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
    </header>
  );
}
