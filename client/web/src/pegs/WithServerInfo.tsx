import type { ReactNode } from "react";

import { Failure, Working } from "../common/CallStatus";
import { Card } from "../common/Card";
import type { ServerInfo } from "../service/contract";
import { useAnswer } from "../service/useAnswer";

/** Waits for the server's description of itself, without which no named shape can be drawn. */
export function WithServerInfo({ children }: { children: (info: ServerInfo) => ReactNode }) {
  const answer = useAnswer("getServerInfo", {});
  if (answer.reply) return children(answer.reply);
  return (
    <main className="message-page">
      <Card title="Fetching the shapes" className="late" aside={<Working progress={answer} />}>
        <Failure progress={answer} />
      </Card>
    </main>
  );
}
