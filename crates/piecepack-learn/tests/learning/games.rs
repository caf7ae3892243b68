//! Three games that are small enough to solve.

use piecepack_core::options::{OptionError, OptionSpec};
use piecepack_core::{Actor, Game, Outcome, Seat, Set, Step, Stream, Value, Viewer};
use serde::Serialize;

piecepack_core::options! {
    pub(crate) struct Size {
        /// How many cards, faces or points there are.
        size: u8 = 4, Integer(2, 200);
    }
}

piecepack_core::actions! {
    pub(crate) enum Action {
        Prize(Value) = "prize VALUE",
        Play(Value) = "play VALUE",
        Die(u8) = "die FACE",
        Bid(u8, u8) = "bid COUNT FACE",
        Liar = "liar",
        Roll = "roll",
        Hold = "hold",
    }
}

/// A game of two, whose view is its state with the rival's secrets blanked.
pub(crate) trait Small:
    Copy + Eq + std::hash::Hash + std::fmt::Debug + Serialize + Default + Send + Sync + 'static
{
    const NAME: &'static str;
    /// The legal actions and who takes them, or else the winners.
    fn next(&self, size: u8) -> Result<(Actor, Vec<Action>), Set<Seat>>;
    fn play(&mut self, action: Action);
    fn hide(&mut self, _rival: usize) {}
}

#[derive(Debug, Clone)]
pub(crate) struct Of<S>(Size, std::marker::PhantomData<S>);

pub(crate) fn of<S>(size: u8) -> Of<S> {
    Of(Size { size }, std::marker::PhantomData)
}

impl<S: Small> Game for Of<S> {
    const NAME: &'static str = S::NAME;
    const OPTIONS: &'static [OptionSpec] = Size::SPECS;

    type Options = Size;
    type State = S;
    type Action = Action;
    type View = S;
    type Event = Step<Action>;
    type Illegal = std::fmt::Error;

    fn new(options: Size) -> Result<Self, OptionError> {
        Ok(of(options.size))
    }

    fn options(&self) -> &Size {
        &self.0
    }

    fn players(&self) -> usize {
        2
    }

    fn start(&self) -> S {
        S::default()
    }

    fn to_act(&self, state: &S) -> Option<Actor> {
        state.next(self.0.size).ok().map(|next| next.0)
    }

    fn actions(&self, state: &S, mut each: impl FnMut(Action, u32)) {
        state.next(self.0.size).into_iter().flat_map(|next| next.1).for_each(|it| each(it, 1));
    }

    fn check(&self, state: &S, action: Action) -> Result<(), Self::Illegal> {
        self.legal(state).contains(&action).then_some(()).ok_or(std::fmt::Error)
    }

    fn play_unchecked(&self, state: &mut S, action: Action) {
        state.play(action);
    }

    fn outcome(&self, state: &S) -> Option<Outcome> {
        state.next(self.0.size).err().map(|winners| Outcome::new(winners, [0, 0]))
    }

    fn view(&self, &(mut state): &S, viewer: Viewer) -> S {
        viewer.seat().into_iter().for_each(|seat| state.hide(1 - seat.index()));
        state
    }

    fn choices(&self, _: &S, _: impl FnMut(Action)) {
        unreachable!("a learner lists from states")
    }

    /// It deals nothing, which is enough to show that there are secrets.
    fn sample(&self, &view: &S, _: &mut Stream) -> S {
        view
    }

    fn tell(&self, _: &S, _: Action, _: Viewer) -> Self::Event {
        unreachable!("a learner reads no log")
    }
}

/// Goofspiel with hidden bids: each round's prize goes to the higher card, and only that is told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub(crate) struct Goofspiel {
    prizes: [Option<Value>; 5],
    pub(crate) cards: [[Option<Value>; 5]; 2],
    takers: [Option<Seat>; 5],
    /// A prize and two cards make a round.
    step: u8,
}

impl Small for Goofspiel {
    const NAME: &'static str = "goofspiel";

    fn next(&self, size: u8) -> Result<(Actor, Vec<Action>), Set<Seat>> {
        let left = |used: [Option<Value>; 5]| {
            Value::ALL[1..=size.into()].iter().copied().filter(move |&it| !used.contains(&Some(it)))
        };
        match self.step % 3 {
            _ if self.step == 3 * size => {
                let won = |seat| {
                    (0..5)
                        .filter(|&it| self.takers[it] == Some(seat))
                        .map(|it| self.prizes[it].unwrap() as i32)
                        .sum()
                };
                Err(Outcome::highest([won(Seat::ALL[0]), won(Seat::ALL[1])]).winners())
            }
            0 => Ok((Actor::Chance, left(self.prizes).map(Action::Prize).collect())),
            turn => Ok((
                Seat::ALL[usize::from(turn) - 1].into(),
                left(self.cards[usize::from(turn) - 1]).map(Action::Play).collect(),
            )),
        }
    }

    fn play(&mut self, action: Action) {
        let (round, turn) = (usize::from(self.step / 3), usize::from(self.step % 3));
        match action {
            Action::Prize(value) => self.prizes[round] = Some(value),
            Action::Play(value) => self.cards[turn - 1][round] = Some(value),
            _ => unreachable!(),
        }
        let [first, second] = self.cards.map(|cards| cards[round]);
        self.takers[round] =
            (turn == 2 && first != second).then(|| Seat::ALL[usize::from(second > first)]);
        self.step += 1;
    }

    fn hide(&mut self, rival: usize) {
        self.cards[rival] = [None; 5];
    }
}

/// Liar's dice with one die each. The highest face is wild.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub(crate) struct LiarsDice {
    dice: [Option<u8>; 2],
    rolled: u8,
    /// Bit `8 * (count - 1) + face` of each bid so far.
    bids: u16,
    last: Option<(u8, u8)>,
    seat: Seat,
    is_called: bool,
}

impl Small for LiarsDice {
    const NAME: &'static str = "liars-dice";

    fn next(&self, size: u8) -> Result<(Actor, Vec<Action>), Set<Seat>> {
        if self.rolled < 2 {
            return Ok((Actor::Chance, (1..=size).map(Action::Die).collect()));
        }
        if let Some((count, face)) = self.last.filter(|_| self.is_called) {
            let found =
                self.dice.iter().flatten().filter(|&&die| die == face || die == size).count();
            return Err(Set::of(if found >= count.into() { self.seat } else { self.seat.left(2) }));
        }
        let bids = (1..=2).flat_map(|count| (1..=size).map(move |face| (count, face)));
        let higher =
            bids.filter(|&bid| Some(bid) > self.last).map(|(count, face)| Action::Bid(count, face));
        Ok((self.seat.into(), higher.chain(self.last.map(|_| Action::Liar)).collect()))
    }

    fn play(&mut self, action: Action) {
        match action {
            Action::Die(face) => {
                self.dice[usize::from(self.rolled)] = Some(face);
                return self.rolled += 1;
            }
            Action::Bid(count, face) => {
                (self.bids, self.last) =
                    (self.bids | 1 << (8 * (count - 1) + face), Some((count, face)))
            }
            _ => self.is_called = true,
        }
        self.seat = self.seat.left(2);
    }

    fn hide(&mut self, rival: usize) {
        self.dice[rival] = None;
    }
}

/// Pig: roll and add, or hold and bank. A 1 loses the turn's total. The first to `size` wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize)]
pub(crate) struct Pig {
    pub(crate) banked: [u8; 2],
    pub(crate) total: u8,
    pub(crate) seat: Seat,
    pub(crate) is_rolling: bool,
}

impl Small for Pig {
    const NAME: &'static str = "pig";

    fn next(&self, size: u8) -> Result<(Actor, Vec<Action>), Set<Seat>> {
        match self.total {
            total if self.banked[self.seat.index()] + total >= size => Err(Set::of(self.seat)),
            _ if self.is_rolling => Ok((Actor::Chance, (1..=6).map(Action::Die).collect())),
            0 => Ok((self.seat.into(), vec![Action::Roll])),
            _ => Ok((self.seat.into(), vec![Action::Roll, Action::Hold])),
        }
    }

    fn play(&mut self, action: Action) {
        self.is_rolling = action == Action::Roll;
        match action {
            Action::Roll => {}
            Action::Die(face @ 2..) => self.total += face,
            _ => {
                self.banked[self.seat.index()] +=
                    if action == Action::Hold { self.total } else { 0 };
                (self.total, self.seat) = (0, self.seat.left(2));
            }
        }
    }
}
