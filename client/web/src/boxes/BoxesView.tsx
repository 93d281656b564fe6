import { Failure } from "../common/CallStatus";
import { Layout } from "../common/Layout";
import { Toolbar } from "../common/Toolbar";
import { AnalysisCard } from "./analysis/AnalysisCard";
import { EvaluationBar } from "./analysis/EvaluationBar";
import { hintOf, useAnalysis } from "./analysis/useAnalysis";
import { BoxesBoard } from "./board/BoxesBoard";
import { BoxesMoveList } from "./play/BoxesMoveList";
import { GameCard } from "./play/GameCard";
import { Scoreboard } from "./play/Scoreboard";
import { useBot } from "./play/useBot";
import { AttemptCard } from "./review/AttemptCard";
import { ReviewCard } from "./review/ReviewCard";
import { useReview } from "./review/useReview";
import { boxesAtStake, positionOf } from "./rules/game";
import { SavedGameCard } from "./saved/SavedGameCard";
import { drawEdge, isBotsTurn, seek, shownGame, undo, type BoxesProps } from "./state";

/** The Dots and Boxes page: it makes the calls that the state needs, and lays out the parts. */
export function BoxesView(props: BoxesProps) {
  const { state, update } = props;
  const { game, at, attempt } = state;
  const position = positionOf(shownGame(state));

  const bot = useBot(props);
  // If the bot's call fails, the player may move for it.
  const botIsThinking = isBotsTurn(state) && !bot.error;
  const analysis = useAnalysis(state);
  const review = useReview(state);

  const canMove = position.toMove !== undefined && !botIsThinking;
  const onDraw = canMove ? (edge: number) => update(drawEdge(state, edge)) : undefined;
  const onSeek = (to: number) => update(seek(state, to), "replace");
  const undone = undo(state);
  const hint = state.hint ? hintOf(analysis) : undefined;
  // Edge values belong to the next move, so the better last move is not drawn among them.
  const lastReview = attempt || state.showValues ? undefined : review.reply?.moves?.[at - 1];

  return (
    <Layout
      setupFirst={state.review}
      analysis={
        <>
          <AnalysisCard {...props} position={position} analysis={analysis} onDraw={onDraw} />
          <BoxesMoveList game={game} at={at} reviews={review.reply?.moves} onSeek={onSeek} />
        </>
      }
      setup={
        <>
          {!state.review && <GameCard {...props} />}
          {state.review && !attempt && <ReviewCard {...props} review={review} />}
          {attempt && <AttemptCard {...props} />}
          <SavedGameCard {...props} />
        </>
      }
    >
      <Scoreboard state={state} position={position} botIsThinking={botIsThinking} hint={hint} />
      <div className="board-row">
        <BoxesBoard
          grid={game.grid}
          position={position}
          values={state.showValues ? analysis.reply?.moves : undefined}
          parts={state.showChains ? analysis.reply?.parts : undefined}
          suggested={hint?.edge ?? (lastReview?.boxesLost ? lastReview.bestMove?.index : undefined)}
          onDraw={onDraw}
        />
        {state.showEvaluation && (
          <EvaluationBar
            outlook={analysis.reply?.outlook}
            boxes={boxesAtStake(game.grid, position)}
          />
        )}
      </div>
      <Toolbar
        at={at}
        length={game.moves.length}
        onSeek={onSeek}
        onUndo={undone && (() => update(undone))}
        onHint={canMove ? () => update({ ...state, hint: !state.hint }, "replace") : undefined}
      />
      <Failure progress={bot} lead="The bot could not move, so you may move for it." />
    </Layout>
  );
}
