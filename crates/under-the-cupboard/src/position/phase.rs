//! The keys of each phase. What follows from the rest of the position has none.

use piecepack_core::notation::NotationError;
use piecepack_core::position::Position;
use piecepack_core::{Finite, Pawn, Pips, Seat, Set, SetupError, TwoDice, require};

use crate::house_rules::HouseRules;
use crate::mousehole::{BLUE_TILES, PAWNS};
use crate::{Auction, Bid, Cell, Disc, Phase, Setup, Stack};

pub(super) const NAMES: [&str; 16] = [
    "choosing_divider",
    "stacking",
    "bidding",
    "picking",
    "declaring",
    "flipping_shields",
    "out_of_honey",
    "flipping_tiles",
    "drawing_nectar",
    "placing_pawns",
    "placing_elephants",
    "starting",
    "rolling",
    "moving",
    "leaving_or_staying",
    "over",
];

pub(crate) fn name(phase: Phase) -> &'static str {
    match phase {
        Phase::ChoosingDivider => "choosing_divider",
        Phase::Stacking { .. } => "stacking",
        Phase::Bidding(_) => "bidding",
        Phase::Picking { .. } => "picking",
        Phase::Declaring { .. } => "declaring",
        Phase::FlippingShields { .. } => "flipping_shields",
        Phase::OutOfHoney { .. } => "out_of_honey",
        Phase::FlippingTiles { .. } => "flipping_tiles",
        Phase::DrawingNectar { .. } => "drawing_nectar",
        Phase::PlacingPawns { .. } => "placing_pawns",
        Phase::PlacingElephants { .. } => "placing_elephants",
        Phase::Starting { .. } => "starting",
        Phase::Rolling { .. } => "rolling",
        Phase::Moving { .. } => "moving",
        Phase::LeavingOrStaying { .. } => "leaving_or_staying",
        Phase::Over => "over",
    }
}

pub(super) fn write(phase: Phase, out: &mut Position) {
    out.put("phase", name(phase));
    match phase {
        Phase::Bidding(Auction { seat, high, bidders, buyers, .. }) => {
            out.put("seat", seat);
            out.put("bid", high.map(|high| high.amount));
            out.put("high_bidder", high.map(|high| high.seat));
            out.put_words("bidders", bidders);
            out.put_words("buyers", buyers);
        }
        Phase::Declaring { seat, most, unspent } => {
            out.put("seat", seat);
            out.put("most", most);
            out.put_words("unspent", unspent);
        }
        Phase::FlippingShields { seat, declared, left, unspent } => {
            out.put("seat", seat);
            out.put("declared", declared);
            out.put("left", left);
            out.put_words("unspent", unspent);
        }
        Phase::PlacingElephants { seat, left } => {
            out.put("seat", seat);
            out.put("left", left);
        }
        Phase::Picking { seat }
        | Phase::OutOfHoney { seat }
        | Phase::FlippingTiles { seat, .. } => {
            out.put("seat", seat);
        }
        Phase::Moving { dice, .. } => out.put("dice", dice),
        _ => {}
    }
}

/// The rest of a position, from which its phase takes what the keys leave out.
pub(super) struct Clues<'a> {
    pub(super) setup: &'a Setup,
    pub(super) players: usize,
    pub(super) house: HouseRules,
    /// Where `@` stands.
    pub(super) visitor: Option<Cell>,
    /// The seats that have an entry in `picks`.
    pub(super) picked: Set<Seat>,
}

impl Clues<'_> {
    pub(super) fn read(
        &self,
        name: Option<&str>,
        text: &mut Position,
    ) -> Result<Phase, SetupError> {
        let dice = read_dice(text)?;
        let name = name.unwrap_or(match (self.visitor, dice) {
            (None, None) => "stacking",
            (Some(_), None) => "rolling",
            (_, Some(_)) => "moving",
        });
        require!(
            dice.is_none() || name == "moving",
            "dice",
            "only the phase `moving` has this key"
        );
        require!(
            self.picked.is_empty() || name == "picking",
            "picks",
            "only the phase `picking` has this key"
        );
        let is_visit = matches!(name, "rolling" | "moving" | "leaving_or_staying");
        require!(
            is_visit || self.visitor.is_none(),
            "grid",
            "`@` is the Guest on its visit, not in `{name}`"
        );
        let (setup, resting) = (self.setup, self.house.resting_in(self.setup));
        Ok(match name {
            "choosing_divider" => Phase::ChoosingDivider,
            "stacking" => {
                let taken: Set<Disc> =
                    setup.hands.iter().chain(&setup.stacks).copied().flatten().collect();
                let none = || SetupError::new("phase", "no disc is left to stack");
                Phase::Stacking {
                    seat: setup.divider,
                    disc: (Set::all() - taken).last().ok_or_else(none)?,
                }
            }
            "bidding" => Phase::Bidding(self.read_auction(text)?),
            "picking" => {
                let holders =
                    Seat::ALL.into_iter().zip(&setup.hands).filter(|(_, hand)| !hand.is_empty());
                let next = holders
                    .map(|(seat, _)| seat)
                    .find(|&seat| !self.picked.contains(seat) && resting != Some(seat));
                let seat = text.take("seat").one()?.or(next).unwrap_or(Seat::FIRST);
                let is_in_turn = self.picked.iter().all(|other| other < seat);
                require!(is_in_turn, "picks", "picks go in seat order, and seat {seat} is next");
                Phase::Picking { seat }
            }
            "declaring" => Phase::Declaring {
                seat: needed(text.take("seat").one()?, "seat")?,
                most: text.take("most").number()?.unwrap_or(self.house.most_shields),
                unspent: text.take("unspent").set()?,
            },
            "flipping_shields" => {
                let declared = needed(text.take("declared").number()?, "declared")?;
                Phase::FlippingShields {
                    seat: needed(text.take("seat").one()?, "seat")?,
                    declared,
                    left: text.take("left").number()?.unwrap_or(declared),
                    unspent: text.take("unspent").set()?,
                }
            }
            "out_of_honey" => {
                let rests = resting == Some(setup.divider);
                let first = if rests { setup.divider.left(self.players) } else { setup.divider };
                Phase::OutOfHoney { seat: text.take("seat").one()?.unwrap_or(first) }
            }
            "rolling" => Phase::Rolling { guest: self.visitor()? },
            "moving" => Phase::Moving { guest: self.visitor()?, dice: needed(dice, "dice")? },
            "leaving_or_staying" => Phase::LeavingOrStaying { guest: self.visitor()? },
            "over" => Phase::Over,
            _ => self.read_laying_out(name, text)?,
        })
    }

    fn read_auction(&self, text: &mut Position) -> Result<Auction, SetupError> {
        let mut stacks = Stack::ALL.into_iter().zip(&self.setup.stacks);
        let stack = stacks.find(|(_, discs)| !discs.is_empty()).map(|(stack, _)| stack);
        let stack =
            stack.ok_or_else(|| SetupError::new("stacks", "no stack has honey to bid for"))?;
        let (buyers, bidders) = (text.take("buyers").set()?, text.take("bidders").set()?);
        let bidders =
            if bidders.is_empty() { Set::first_n(self.players) - buyers } else { bidders };
        let high = match (text.take("high_bidder").one()?, text.take("bid").number()?) {
            (None, None) => None,
            (seat, amount) => Some(Bid::new(needed(seat, "high_bidder")?, needed(amount, "bid")?)),
        };
        let divider = self.setup.divider;
        let next =
            high.map_or(self.house.first_of(bidders, divider), |high| high.seat.next_in(bidders));
        let seat = text.take("seat").one()?.or(next).unwrap_or(divider);
        Ok(Auction { stack, seat, high, bidders, buyers })
    }

    fn read_laying_out(&self, name: &str, text: &mut Position) -> Result<Phase, SetupError> {
        let setup = self.setup;
        let mut from_guest =
            std::iter::successors(Some(self.guest()), |seat| Some(seat.left(self.players)));
        Ok(match name {
            "flipping_tiles" => Phase::FlippingTiles {
                seat: text
                    .take("seat")
                    .one()?
                    .or(from_guest.nth(setup.blue.len()))
                    .unwrap_or(Seat::FIRST),
                left: BLUE_TILES.saturating_sub(setup.blue.len() as u8),
            },
            "drawing_nectar" => {
                let none = || SetupError::new("grid", "no tile is left to draw a cube for");
                Phase::DrawingNectar { cell: Cell::from_index(setup.cubes.len()).ok_or_else(none)? }
            }
            "placing_pawns" => {
                let placed = setup.pawns.len() as u8;
                let seat = from_guest.nth((placed / PAWNS).into()).unwrap_or(Seat::FIRST);
                Phase::PlacingPawns { seat, left: PAWNS - placed % PAWNS }
            }
            "placing_elephants" => {
                let won = setup
                    .winnings
                    .iter()
                    .fold(0, |won: u8, haul| won.saturating_add(haul.elephants));
                let due = self.house.elephants_to_place(setup.round, won);
                let placed = setup.elephants.len();
                let next = from_guest.nth(1 + placed % (self.players - 1));
                Phase::PlacingElephants {
                    seat: text.take("seat").one()?.or(next).unwrap_or(Seat::FIRST),
                    left: text.take("left").number()?.unwrap_or(due.saturating_sub(placed as u8)),
                }
            }
            _ => Phase::Starting { seat: self.guest() },
        })
    }

    fn guest(&self) -> Seat {
        self.setup.guest.unwrap_or(Seat::FIRST)
    }

    /// The Guest's pawn, which is `@` or else its seat's number.
    fn visitor(&self) -> Result<Pawn<Cell>, SetupError> {
        let seat = self.guest();
        let numbered =
            self.setup.pawns.iter().find(|pawn| pawn.seat == seat).map(|pawn| pawn.place);
        let none = || SetupError::new("grid", "no tile has `@`, the Guest on its visit");
        Ok(Pawn { seat, place: self.visitor.or(numbered).ok_or_else(none)? })
    }
}

fn needed<T>(value: Option<T>, key: &str) -> Result<T, SetupError> {
    value.ok_or_else(|| SetupError::new(key, "this phase needs this key"))
}

fn read_dice(text: &mut Position) -> Result<Option<TwoDice>, SetupError> {
    let field = text.take("dice");
    match field.read(|word| word.trim_matches(['[', ']']).parse::<Pips>())?[..] {
        [] => Ok(None),
        [one, other] => Ok(Some(TwoDice::new(one, other))),
        _ => Err(field.error(NotationError::expected("two dice", &field.text()))),
    }
}
