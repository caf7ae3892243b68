//! What one viewer knows of a position.

use std::ops::Range;

use piecepack_core::{Actor, Bag, Finite, Outcome, Seat, Set, Stream, TwoDice, Viewer};

use crate::board::Board;
use crate::{
    Cell, Cubes, Disc, Grid, Haul, Holdings, Item, Phase, Points, Score, Shield, Stack, State,
};

/// All that is on the table, and the secret picks that one viewer knows.
///
/// A seat that does not play owns nothing and scores nothing.
///
/// It serializes as `viewer`, `round`, `phase`, `divider`, `guest`, `seats`, `discard`, `stacks`,
/// `will`, `shields`, `bank`, `unowned_elephants`, `grid`, `targets`, `stash`, `first_divider`,
/// `points`, `house_rules` and `resting`. Each of `seats` has `seat`, `colour`, its [`Holdings`],
/// `picked`, `pick`, `score` and `hopeful_visits`. It is checked when it is read back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct View {
    pub(crate) board: Board,
    viewer: Viewer,
    /// Only the face-down picks that the viewer knows.
    pub(crate) picks: Set<Disc>,
    pub(crate) points: Points,
    bonuses: [u16; Seat::COUNT],
}

impl View {
    #[inline]
    pub(crate) fn new(
        state: &State,
        viewer: Viewer,
        points: Points,
        bonuses: [u16; Seat::COUNT],
    ) -> Self {
        let picks = match viewer {
            Viewer::Seat(seat) => state.picks & state.board.of(seat).hand,
            Viewer::Table => Set::EMPTY,
            Viewer::Referee => state.picks,
        };
        Self { board: state.board, viewer, picks, points, bonuses }
    }

    /// A hidden pick is any disc of that hand, all equally likely.
    #[inline]
    pub(crate) fn sample(&self, stream: &mut Stream) -> State {
        self.board.with_picks(self.picks, |hand| hand.draw(|count| stream.below(count)))
    }

    /// A state that gives this view, in which each hidden pick is `guess(seat)`. Where that is no disc
    /// of the seat's hand, it is the lowest that is.
    pub fn suppose(&self, mut guess: impl FnMut(Seat) -> Option<Disc>) -> State {
        let hidden = self.picked().iter().filter(|&seat| !self.viewer.is_privy_to(seat));
        let guesses = hidden.filter_map(|seat| {
            let hand = self.hand(seat);
            guess(seat).filter(|&disc| hand.contains(disc)).or(hand.first())
        });
        State { board: self.board, picks: self.picks | guesses.collect() }
    }

    /// Whose view this is.
    #[inline]
    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// The seats that play.
    #[inline]
    pub fn seats(&self) -> Set<Seat> {
        self.board.seats()
    }

    /// The round, from 1.
    #[inline]
    pub fn round(&self) -> u8 {
        self.board.round
    }

    /// The next step, with the bids, the dice or whatever else belongs to it.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.board.phase
    }

    /// Who takes the next step, or `None` once the game is over.
    #[inline]
    pub fn to_act(&self) -> Option<Actor> {
        self.board.phase.to_act()
    }

    /// Whether the next step is the viewer's own.
    #[inline]
    pub fn is_viewers_turn(&self) -> bool {
        self.viewer.seat().is_some_and(|seat| self.to_act() == Some(Actor::Seat(seat)))
    }

    /// This round's divider, once chance has picked the first.
    #[inline]
    pub fn divider(&self) -> Option<Seat> {
        (self.board.phase != Phase::ChoosingDivider).then_some(self.board.divider)
    }

    /// This round's Guest, once Nimskill's will is broken.
    #[inline]
    pub fn guest(&self) -> Option<Seat> {
        (self.board.will == 0).then_some(self.board.guest)
    }

    /// The last Guest, while a house rule makes it rest: until the will is broken again.
    #[inline]
    pub fn resting(&self) -> Option<Seat> {
        self.board.resting
    }

    /// How many finished visits `seat` has watched as a Hopeful.
    #[inline]
    pub fn hopeful_visits(&self, seat: Seat) -> u8 {
        self.board.hopeful_visits[seat.index()]
    }

    /// How many rounds come after this one.
    #[inline]
    pub fn later_rounds(&self) -> u8 {
        self.board.house.rounds - self.board.round
    }

    /// How many elephants this round's mousehole gets.
    #[inline]
    pub fn elephants_to_place(&self) -> u8 {
        self.board.elephants_to_place()
    }

    /// The stacks that may take the next disc.
    #[inline]
    pub fn open_stacks(&self) -> Set<Stack> {
        self.board.open_stacks()
    }

    /// All that `seat` owns.
    #[inline]
    pub fn holdings(&self, seat: Seat) -> Holdings {
        *self.board.of(seat)
    }

    /// The cash of `seat`.
    #[inline]
    pub fn cash(&self, seat: Seat) -> u16 {
        self.board.of(seat).cash
    }

    /// The honey of `seat`. A disc that is picked or shown stays in the hand until it is spent.
    #[inline]
    pub fn hand(&self, seat: Seat) -> Set<Disc> {
        self.board.of(seat).hand
    }

    /// What `seat` has carried out of the mousehole for good.
    #[inline]
    pub fn winnings(&self, seat: Seat) -> Haul {
        self.board.of(seat).winnings
    }

    /// The magic items of `seat`.
    #[inline]
    pub fn items(&self, seat: Seat) -> Set<Item> {
        self.board.of(seat).items
    }

    /// Who has `item`, if anyone does.
    #[inline]
    pub fn item_owner(&self, item: Item) -> Option<Seat> {
        self.board.seat_with(|seat| seat.items.contains(item))
    }

    /// What `seat` would score if the game ended now. The stash does not count.
    #[inline]
    pub fn score(&self, seat: Seat) -> Score {
        Score::new(self.points, seat, &self.board, self.bonuses[seat.index()])
    }

    /// The winners and scores, if the game ended now.
    pub fn standings(&self) -> Outcome {
        self.board.outcome(self.points, self.bonuses)
    }

    /// The place of `seat` from 1, if the game ended now. Seats that are level share a place.
    pub fn rank(&self, seat: Seat) -> usize {
        self.board.rank(seat, &self.board.totals(self.points, self.bonuses))
    }

    /// The discs that are in no hand and on no stack.
    #[inline]
    pub fn discard(&self) -> Set<Disc> {
        self.board.discard
    }

    /// The discs on `stack`. It is empty once it has been sold or passed over.
    #[inline]
    pub fn stack(&self, stack: Stack) -> Set<Disc> {
        self.board.stacks[stack.index()]
    }

    /// Each stack with its discs: one for each player.
    #[inline]
    pub fn stacks(&self) -> impl Iterator<Item = (Stack, Set<Disc>)> + use<> {
        Stack::ALL.into_iter().zip(self.board.stacks).take(self.board.players.into())
    }

    /// What the seat to act may bid. It is empty if that seat can only pass, or nothing is on sale.
    #[inline]
    pub fn bids(&self) -> Range<u16> {
        match &self.board.phase {
            Phase::Bidding(auction) => self.board.bids(auction),
            _ => 0..0,
        }
    }

    /// What is left of Nimskill's will this round: all of it during the auction, and 0 once broken.
    #[inline]
    pub fn will(&self) -> u8 {
        self.board.will
    }

    /// The shields that are still face down this round.
    #[inline]
    pub fn shields(&self) -> Bag<Shield, 3> {
        self.board.shields
    }

    /// The seats whose picks lie face down.
    #[inline]
    pub fn picked(&self) -> Set<Seat> {
        self.board.picked()
    }

    /// The disc that `seat` has picked and not yet spent, if the viewer knows it: because it has
    /// been shown, or is the viewer's own.
    #[inline]
    pub fn pick(&self, seat: Seat) -> Option<Disc> {
        ((self.picks | self.board.unspent()) & self.hand(seat)).first()
    }

    /// The discs that have been shown and are still to be spent, lowest first, with their owners.
    #[inline]
    pub fn unspent(&self) -> impl Iterator<Item = (Seat, Disc)> {
        self.board.with_owners(self.board.unspent())
    }

    /// The cubes in the bank.
    #[inline]
    pub fn bank(&self) -> Cubes {
        self.board.bank
    }

    /// How many elephants are in nobody's winnings, with those on the grid and in the stash.
    #[inline]
    pub fn unowned_elephants(&self) -> u8 {
        self.board.house.elephants_in_the_box() - self.board.won_elephants()
    }

    /// The mousehole. It is bare and red until there is a Guest.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.board.grid
    }

    /// Where the Guest stands, during a visit.
    #[inline]
    pub fn guest_cell(&self) -> Option<Cell> {
        self.board.phase.visitor().map(|guest| guest.place)
    }

    /// Where the Guest could land with this roll. It is empty outside a visit.
    #[inline]
    pub fn reachable(&self, dice: TwoDice) -> Set<Cell> {
        self.guest_cell().map_or(Set::EMPTY, |from| self.board.grid.reachable(from, dice))
    }

    /// The cells that the seat to act chooses among. It is empty unless its choice is of a cell.
    #[inline]
    pub fn targets(&self) -> Set<Cell> {
        self.board.targets()
    }

    /// What the Guest has gathered on this visit, and could still lose.
    #[inline]
    pub fn stash(&self) -> Haul {
        self.board.stash
    }

    /// The points that the stash would bring the Guest.
    #[inline]
    pub fn stash_points(&self) -> i32 {
        Score::of_haul(self.points, self.board.guest, self.board.stash).total()
    }
}
