import { Component, type ReactNode } from "react";

interface Props {
  address: string;
  children: ReactNode;
}

/** Shows a way out in place of a page that failed to draw, until the address changes. */
export class ErrorBoundary extends Component<Props, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override componentDidUpdate(last: Props) {
    if (this.state.failed && last.address !== this.props.address) this.setState({ failed: false });
  }

  override render() {
    if (!this.state.failed) return this.props.children;
    return (
      <main className="message-page">
        <section className="card" role="alert">
          <h2>The page could not show this</h2>
          <p>Your game is still in the address. Reload the page, or go back a step.</p>
        </section>
      </main>
    );
  }
}
