import { useState } from "react";

import { Button } from "../../common/Button";
import { Card } from "../../common/Card";
import { gameFields, gameFromReply } from "../messages";
import type { Game } from "../rules/game";
import { openSavedGame, type BoxesProps } from "../state";
import { OpenGameDialog } from "./OpenGameDialog";
import { readerWords } from "./readerWords";
import { draftOf, useGameReader } from "./useGameReader";
import { useIncomingGame } from "./useIncomingGame";

const keyOf = (game: Game) => JSON.stringify(gameFields(game));

/** Opens saved games, and shows what the reader assumed for as long as that game stays. */
export function SavedGameCard({ state, update }: BoxesProps) {
  const [opened, setOpened] = useState<{ key: string; notices: string[] }>();
  const reader = useGameReader((reply) => {
    const game = gameFromReply(reply);
    setOpened({ key: keyOf(game), notices: reply.notices ?? [] });
    update(openSavedGame(state, game));
    window.scrollTo({ top: 0 });
  });
  useIncomingGame((source) => reader.read(draftOf(source)));
  const notices = opened?.key === keyOf(state.game) ? opened.notices : [];

  return (
    <Card title="Saved game">
      {notices.map((notice) => (
        <p key={notice} className="notice" role="note">
          {readerWords(notice)}
        </p>
      ))}
      {!state.review && (
        <p className="note">Paste or drop one anywhere on this page for a review.</p>
      )}
      <Button onClick={() => reader.edit(draftOf(""))}>Open a saved game</Button>
      {reader.draft && <OpenGameDialog reader={reader} draft={reader.draft} />}
    </Card>
  );
}
