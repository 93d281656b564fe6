#include "server/games/boxes/review/reason.h"

#include <cassert>

#include "server/games/boxes/rules/captures.h"
#include "server/games/boxes/rules/move_kind.h"
#include "server/games/boxes/rules/parts.h"

namespace pegbox::boxes {
namespace {

bool OpensLongPart(MoveKind kind) {
  return kind == MoveKind::kOpensChain || kind == MoveKind::kOpensLoop;
}

// Whether the boxes that a double-deal hands over are all that is on offer.
bool DeclinesAllOnOffer(Position position, Edge double_deal) {
  const int declined = BoxesGivenBy(position, double_deal);
  return TakeAllBoxes(position) == declined;
}

Cause CauseWithNothingOnOffer(const Mistake& mistake) {
  const Position& position = mistake.position;
  const MoveKind kind = KindOf(position, mistake.move);
  const bool best_is_safe = position.BoxesOfferedBy(mistake.best_move) == 0;
  if (kind == MoveKind::kSafe) {
    return best_is_safe ? Cause::kWrongSafeMove : Cause::kMissedSacrifice;
  }
  if (best_is_safe) return OpensLongPart(kind) ? Cause::kOpenedTooEarly : Cause::kNeedlessSacrifice;
  return PartOpenedBy(position, mistake.move) == PartOpenedBy(position, mistake.best_move)
             ? Cause::kWrongEdge
             : Cause::kWrongChain;
}

Cause ClassicCauseWithBoxOnOffer(const Mistake& mistake) {
  const Position& position = mistake.position;
  const MoveKind kind = KindOf(position, mistake.move);
  const MoveKind best_kind = KindOf(position, mistake.best_move);
  if (best_kind == MoveKind::kDoubleDeal && DeclinesAllOnOffer(position, mistake.best_move)) {
    return kind == MoveKind::kCapture ? Cause::kTookLastBoxes : Cause::kMissedDoubleDeal;
  }
  if (best_kind != MoveKind::kCapture || kind == MoveKind::kCapture) return Cause::kUnnamed;
  if (kind == MoveKind::kIgnoresBox) return Cause::kLeftBoxes;
  return DeclinesAllOnOffer(position, mistake.move) ? Cause::kNeedlessDoubleDeal
                                                    : Cause::kEarlyDoubleDeal;
}

Cause AlternatingCauseWithBoxOnOffer(const Mistake& mistake) {
  const Position& position = mistake.position;
  const int won = position.BoxesWonBy(mistake.move);
  const int best_won = position.BoxesWonBy(mistake.best_move);
  if (won < best_won) return won == 0 ? Cause::kLeftBoxes : Cause::kSmallerCapture;
  if (position.BoxesOfferedBy(mistake.move) > 0 &&
      position.BoxesOfferedBy(mistake.best_move) == 0) {
    return Cause::kOfferedNextBox;
  }
  return won > 0 && best_won == 0 ? Cause::kHastyCapture : Cause::kUnnamed;
}

// Whether best lines could add to a plain reason.
bool NeedsLines(const Reason& reason) {
  return reason.cause != Cause::kLeftBoxes && reason.cause != Cause::kEarlyDoubleDeal;
}

Effect EffectOnControl(Side opener, Side best_opener) {
  if (opener == best_opener) return Effect::kUnknown;
  if (best_opener == Side::kOpponent) {
    return opener == Side::kMover ? Effect::kLosesControl : Effect::kMissesControl;
  }
  if (opener == Side::kOpponent) return Effect::kOverpaysForControl;
  return opener == Side::kMover ? Effect::kConcedesControl : Effect::kUnknown;
}

Effect EffectOf(const Reason& reason) {
  const Position& position = reason.mistake.position;
  const Effect on_control = EffectOnControl(reason.line.opener, reason.best_line.opener);
  if (position.rules == Rules::kAlternating) {
    const bool had_to_wait =
        reason.cause == Cause::kWrongSafeMove && on_control == Effect::kLosesControl;
    return had_to_wait ? Effect::kMustOfferFirst : Effect::kUnknown;
  }
  // After a capture or an opening, the split into early boxes and an endgame tells nothing new.
  if (on_control != Effect::kUnknown || HasBoxOnOffer(position) ||
      OpensLongPart(KindOf(position, reason.mistake.move))) {
    return on_control;
  }
  // Each box lost lowers the lead by two, so this asks for half of the loss.
  if (reason.best_line.endgame_lead - reason.line.endgame_lead < reason.mistake.boxes_lost()) {
    return Effect::kWorseShortChains;
  }
  // The endgame's opener never leads in it, so a fall in its lead means the same opener in both.
  assert(reason.line.opener == reason.best_line.opener && reason.line.opener != Side::kNobody);
  return reason.line.opener == Side::kOpponent ? Effect::kSmallerEndgame : Effect::kCostlierEndgame;
}

// A best line declines only where that beats taking, since it prefers captures.
Cause CauseShownByLines(const Reason& reason) {
  const Mistake& mistake = reason.mistake;
  const int declined = reason.line.declined;
  const int best_declined = reason.best_line.declined;
  if (declined > 0 && IsHalfHearted(mistake.position, mistake.move)) {
    return Cause::kHalfHeartedHandout;
  }
  const bool both_take = mistake.position.BoxesWonBy(mistake.move) > 0 &&
                         mistake.position.BoxesWonBy(mistake.best_move) > 0;
  if (both_take && best_declined > 0 && (declined == 0 || declined > best_declined)) {
    return Cause::kSpoiledDoubleDeal;
  }
  return reason.cause;
}

}  // namespace

Reason PlainReason(const Mistake& mistake) {
  assert(mistake.margin < mistake.best_margin);
  if (!HasBoxOnOffer(mistake.position)) return {mistake, CauseWithNothingOnOffer(mistake)};
  return {mistake, mistake.position.rules == Rules::kClassic
                       ? ClassicCauseWithBoxOnOffer(mistake)
                       : AlternatingCauseWithBoxOnOffer(mistake)};
}

Reason FullReason(const Mistake& mistake, Solver& solver) {
  Reason reason = PlainReason(mistake);
  if (!NeedsLines(reason)) return reason;
  reason.line = BestLineAfter(mistake.position, mistake.move, mistake.margin, solver);
  reason.best_line =
      BestLineAfter(mistake.position, mistake.best_move, mistake.best_margin, solver);
  if (mistake.position.rules == Rules::kClassic) reason.cause = CauseShownByLines(reason);
  reason.effect = EffectOf(reason);
  return reason;
}

}  // namespace pegbox::boxes
