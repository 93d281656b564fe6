import type { ReactNode } from "react";

import { Failure, Working } from "./CallStatus";
import { Card } from "./Card";
import type { ServerInfo } from "../service/contract";
import { setLimits } from "../service/limits";
import { useAnswer } from "../service/useAnswer";

/** Waits for the server's description of itself, which holds its limits and its named shapes. */
export function WithServerInfo({ children }: { children: (info: ServerInfo) => ReactNode }) {
  const answer = useAnswer("getServerInfo", {});
  if (answer.reply) {
    setLimits(answer.reply);
    return children(answer.reply);
  }
  return (
    <main className="message-page">
      <Card title="Reaching the server" className="late" aside={<Working progress={answer} />}>
        <Failure progress={answer} />
      </Card>
    </main>
  );
}
