import type { Page } from "../address/fields";

/** Stands in for a page whose address cannot be read. */
export function DamagedLink({ reason, page }: { reason: string; page: Page }) {
  return (
    <main className="message-page">
      <section className="card" role="alert">
        <h2>This link is damaged</h2>
        <p>{reason} It may have been cut short when it was copied.</p>
        <a className="button primary" href={`#${page}`}>
          Start afresh
        </a>
      </section>
    </main>
  );
}
