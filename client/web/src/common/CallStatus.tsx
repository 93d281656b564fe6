// What a player sees of a call that is under way, has failed, or has left its question open.
import { errorWords } from "../service/errorWords";
import type { Progress } from "../service/useAnswer";
import { Button } from "./Button";

export function Working({ progress }: { progress: Progress }) {
  if (progress.working) return <span className="working">Thinking</span>;
  if (!progress.thinkLonger) return null;
  return (
    <Button look="link" onClick={progress.thinkLonger}>
      Think longer
    </Button>
  );
}

export function Failure({ progress, lead }: { progress: Progress; lead?: string }) {
  if (!progress.error) return null;
  return (
    <div className="problem" role="alert">
      <p>
        {lead} {errorWords(progress.error)}
      </p>
      <Button onClick={progress.retry}>Ask again</Button>
    </div>
  );
}
