import { Button } from "../../common/Button";
import { Failure, Working } from "../../common/CallStatus";
import { Card } from "../../common/Card";
import { counted } from "../../common/words";
import type { Reply } from "../../service/contract";
import { seek, type BoxesProps } from "../state";
import { LeadChart } from "./LeadChart";
import { MistakeList } from "./MistakeList";
import { unsolvedCount, type Review } from "./useReview";

/** The chart of a game and its mistakes. */
export function ReviewCard({ review, ...props }: BoxesProps & { review: Review }) {
  const { state, update } = props;
  const { reply } = review;
  return (
    <Card title="Review" className="review-card" aside={<Working progress={review} />}>
      <Failure progress={review} />
      {reply && (
        <>
          <LeadChart
            reviews={reply.moves ?? []}
            at={state.at}
            onSeek={(at) => update(seek(state, at), "replace")}
          />
          <p className="note">{summaryWords(reply)}</p>
          <MistakeList {...props} reviews={reply.moves ?? []} />
        </>
      )}
      <Button onClick={() => update({ ...state, review: false })}>Leave the review</Button>
    </Card>
  );
}

function summaryWords(reply: Reply<"reviewGame">): string {
  const { moves = [] } = reply;
  const mistakes = counted(moves.filter(({ boxesLost }) => boxesLost).length, "mistake");
  const unsolved = unsolvedCount(reply);
  if (unsolved === 0) return `${mistakes} in ${counted(moves.length, "move")}.`;
  return `${mistakes} found. ${counted(unsolved, "early move is", "early moves are")} too hard to judge so far.`;
}
