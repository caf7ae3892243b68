//! The variant `easy`, written again on core's tabletop, has the engine's choices and odds.

use choosy_sushi::{Action as Theirs, Options, Rules, Variant};
use piecepack_core::conformance::wander;
use piecepack_core::tabletop::{
    Action, Board, Dealer, Kind, Parts, Piece, Place, Tabletop, TabletopGame,
};
use piecepack_core::{Coin, Finite, Game, Outcome, Seat, Seed, Set, Side, Suit, Value, Viewer};

/// The dishes' track, and then the waiters'.
type Cell = piecepack_core::Cell<20, 4, u128>;
type Table = Tabletop<Easy>;

piecepack_core::options! {
    struct Easy {
        /// Seats.
        players: usize = 2, Integer(2, 4);
    }
}

piecepack_core::actions! {
    enum Move {
        Start(i8) = "start SQUARE",
        Go = "move",
        Monitor = "monitor",
        Run = "run",
        Deliver = "deliver",
        Repair(i8, i8) = "repair CORNER TILE",
        Stay = "stay",
        Walk(i8) = "walk DISTANCE",
        Look(i8) = "look SQUARE",
        Slide(i8, i8) = "slide SQUARE DISTANCE",
        Pick = "pick",
        Skip = "skip",
        Return(Side) = "return SIDE",
    }
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Default, serde::Serialize, serde::Deserialize,
)]
enum Phase {
    #[default]
    Start,
    RollOff {
        rolling: Set<Seat>,
        leaders: Set<Seat>,
        best: u8,
    },
    Turn,
    Walk,
    Look(u64),
    Slide,
    Push(i8),
    PickUp,
    Carry,
    Return,
    Deliver,
    Over,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Default, serde::Serialize, serde::Deserialize,
)]
struct Counters {
    phase: Phase,
    seat: Seat,
}

impl Parts for Easy {
    const NAME: &str = "easy-sushi";
    const BOARD: Board = Board::Quarters;
    const AREAS: &[Place<Cell>] = &[Place::Bag("bag")];
    type Cell = Cell;
    type Move = Move;
    type Counters = Counters;
}

piecepack_core::tabletop_game!(Easy);

const CORNERS: [i8; 4] = [0, 6, 10, 16];

fn inner(square: i8) -> Cell {
    Cell::ALL[square.rem_euclid(40) as usize]
}

fn outer(square: i8) -> Cell {
    Cell::ALL[40 + square.rem_euclid(40) as usize]
}

fn dish(table: &Table, square: i8) -> Option<Piece> {
    table.top(inner(square), Kind::Coin)
}

fn waiter(table: &Table) -> i8 {
    table.cell(Piece::pawn(table.counters.seat)).map_or(0, |cell| cell.index() as i8 - 40)
}

fn roll(table: &Table) -> i8 {
    table.value(Piece::die(table.counters.seat)).map_or(0, |value| value as i8)
}

fn served(table: &Table) -> usize {
    table.at(Place::Tray(table.counters.seat)).filter(|piece| piece.kind() == Kind::Coin).count()
}

/// The rear square and the length of each chain.
fn chains(table: &Table) -> impl Iterator<Item = (i8, i8)> {
    let length = |rear| (rear..).take_while(|&square| dish(table, square).is_some()).count() as i8;
    let rears = (0..40).filter(|&square| dish(table, square - 1).is_none());
    rears.map(move |rear| (rear, length(rear))).filter(|&(_, length)| length > 1)
}

impl Easy {
    fn end_turn(&self, table: &mut Dealer<Self>) -> Phase {
        table.counters.seat = table.counters.seat.left(self.players());
        Phase::Turn
    }

    fn look_on(&self, table: &mut Dealer<Self>, looked: u64) -> Phase {
        let dishes = (0..40).filter_map(|square| dish(table, square)).count();
        let is_done = looked.count_ones() as usize == dishes.min(roll(table) as usize);
        if is_done { self.end_turn(table) } else { Phase::Look(looked) }
    }
}

fn rolling(table: &mut Dealer<Easy>, phase: Phase) -> Phase {
    table.roll(Piece::die(table.counters.seat));
    phase
}

fn roll_off(
    table: &mut Dealer<Easy>,
    seats: Set<Seat>,
    leaders: Set<Seat>,
    best: u8,
) -> Option<Phase> {
    table.counters.seat = seats.first()?;
    Some(rolling(table, Phase::RollOff { rolling: seats, leaders, best }))
}

impl TabletopGame for Easy {
    fn set_up(&self, table: &mut Dealer<Self>) -> Option<()> {
        let coins = Set::<Coin>::matching(|coin| (1..=4).contains(&coin.value().number()));
        table.bring(coins, Self::AREAS[0])?;
        table.deal(Self::AREAS[0], Kind::Coin, (3..=10).chain(23..=30).map(inner))
    }

    fn turn(&self, table: &Table) -> Option<Seat> {
        match table.counters.phase {
            Phase::Over => None,
            Phase::Push(_) => Some(table.counters.seat.left(self.players())),
            _ => Some(table.counters.seat),
        }
    }

    fn moves(&self, table: &Table, _: Seat, each: impl FnMut(Move)) {
        let (mut all, most) = (Vec::new(), roll(table));
        match table.counters.phase {
            Phase::Start => {
                all.extend(CORNERS.iter().flat_map(|it| [2 * it, 2 * it + 1]).map(Move::Start))
            }
            Phase::Turn => {
                all.extend([Move::Go, Move::Monitor]);
                all.extend(chains(table).next().map(|_| Move::Run));
                all.extend((served(table) == 4).then_some(Move::Deliver));
                for corner in CORNERS {
                    all.extend(
                        (0..20)
                            .filter(|&tile| tile != corner)
                            .map(|tile| Move::Repair(corner, tile)),
                    );
                }
            }
            Phase::Walk | Phase::Carry => {
                all.extend((1..=most).flat_map(|by| [by, -by]).map(Move::Walk).chain([Move::Stay]))
            }
            Phase::Push(way) => {
                all.extend((1..=most).map(|by| Move::Walk(by * way)).chain([Move::Stay]))
            }
            Phase::Look(looked) => {
                all.extend(
                    (0..40)
                        .filter(|&it| dish(table, it).is_some() && looked >> it & 1 == 0)
                        .map(Move::Look),
                );
            }
            Phase::Slide => {
                for (rear, length) in chains(table) {
                    let free =
                        (1..=most).take_while(|by| dish(table, rear + length - 1 + by).is_none());
                    all.extend(free.map(|by| Move::Slide(rear, by)));
                }
                all.push(Move::Stay);
            }
            Phase::PickUp => all.extend([Move::Pick, Move::Skip]),
            _ => all.extend(Side::ALL.map(Move::Return)),
        }
        all.into_iter().for_each(each);
    }

    fn apply(&self, table: &mut Dealer<Self>, _: Seat, chosen: Move) -> Option<()> {
        let (Counters { phase, seat }, here) = (table.counters, waiter(table));
        table.counters.phase = match (chosen, phase) {
            (Move::Start(square), _) => {
                table.put(Piece::pawn(seat), outer(square));
                self.end_turn(table);
                let is_last = table.counters.seat == Seat::FIRST;
                if is_last { roll_off(table, self.seats(), Set::EMPTY, 0)? } else { Phase::Start }
            }
            (Move::Go, _) => rolling(table, Phase::Walk),
            (Move::Monitor, _) => rolling(table, Phase::Look(0)),
            (Move::Run, _) => rolling(table, Phase::Slide),
            (Move::Deliver, _) => rolling(table, Phase::Deliver),
            (Move::Repair(corner, tile), _) => {
                for (half, track) in
                    [0, 1].into_iter().flat_map(|half| [inner, outer].map(|track| (half, track)))
                {
                    table.swap_all(track(2 * corner + half), track(2 * tile + half));
                }
                let is_ahead = (1..=20).contains(&(waiter(table) - 2 * corner).rem_euclid(40));
                rolling(table, Phase::Push(if is_ahead { 1 } else { -1 }))
            }
            (Move::Look(square), Phase::Look(looked)) => {
                let dish = dish(table, square)?;
                table.peek(seat, dish);
                table.lay(dish, inner(square), Side::Down);
                self.look_on(table, looked | 1 << square)
            }
            (Move::Pick, _) => {
                let (dish, next) = (dish(table, here)?, served(table) + 1);
                table.peek(seat, dish);
                let is_next =
                    |suit, value: Value| Some(suit) == Suit::of(seat) && value.index() == next;
                if table.ask(dish, "the next of the order", is_next)? {
                    table.lay(dish, Place::Tray(seat), Side::Up);
                    rolling(table, Phase::Carry)
                } else {
                    Phase::Return
                }
            }
            (Move::Return(side), _) => {
                table.lay(dish(table, here)?, inner(here), side);
                self.end_turn(table)
            }
            _ => {
                if let Move::Walk(by) = chosen {
                    table.put(Piece::pawn(seat), outer(here + by));
                } else if let Move::Slide(rear, by) = chosen {
                    let (_, length) = chains(table).find(|chain| chain.0 == rear)?;
                    (rear..rear + length)
                        .rev()
                        .for_each(|it| table.swap_all(inner(it), inner(it + by)));
                }
                let may_pick = matches!(phase, Phase::Walk | Phase::Slide)
                    && dish(table, waiter(table)).is_some();
                if may_pick { Phase::PickUp } else { self.end_turn(table) }
            }
        };
        Some(())
    }

    fn after_chance(&self, table: &mut Dealer<Self>) -> Option<()> {
        let (Counters { phase, seat }, rolled) = (table.counters, roll(table) as u8);
        table.counters.phase = match phase {
            Phase::RollOff { rolling, leaders, best } => {
                let leaders = if rolled > best { Set::EMPTY } else { leaders };
                let leaders = leaders | (rolled >= best).then_some(seat).into_iter().collect();
                match (rolling - Set::of(seat), leaders.single()) {
                    (rest, _) if !rest.is_empty() => {
                        roll_off(table, rest, leaders, best.max(rolled))?
                    }
                    (_, None) => roll_off(table, leaders, Set::EMPTY, 0)?,
                    (_, Some(first)) => {
                        table.counters.seat = first;
                        Phase::Turn
                    }
                }
            }
            Phase::Look(looked) => self.look_on(table, looked),
            Phase::Deliver if (1..=4).contains(&rolled) => Phase::Over,
            Phase::Deliver => self.end_turn(table),
            _ => phase,
        };
        Some(())
    }

    fn result(&self, table: &Table) -> Outcome {
        Outcome::new(Set::of(table.counters.seat), self.seats().iter().map(|_| 0))
    }
}

fn translated(action: Theirs) -> Action<Move> {
    action.to_string().replace("dish", "dealt").replace("roll", "rolled").parse().unwrap()
}

/// The chance of each value of the dish on `square`, by counting the deals that the candidates allow.
fn counted_odds(table: &Table, square: i8) -> [f64; 6] {
    fn deals(dishes: &[Set<Value>], taken: Set<Value>) -> usize {
        let Some((&first, rest)) = dishes.split_first() else { return 1 };
        (first - taken).iter().map(|value| deals(rest, taken | Set::of(value))).sum()
    }
    let values = |piece| table.candidates(piece).map(|(_, value)| value).collect::<Set<_>>();
    let own = dish(table, square).unwrap();
    let others = (0..40)
        .filter_map(|it| dish(table, it))
        .filter(|&it| it != own && table.suit(it) == table.suit(own));
    let others: Vec<_> = others.map(values).collect();
    let counts = Value::ALL
        .map(|it| if values(own).contains(it) { deals(&others, Set::of(it)) as f64 } else { 0.0 });
    counts.map(|count| count / counts.iter().sum::<f64>())
}

#[test]
fn it_has_the_engines_choices_at_every_step_and_its_odds_for_every_dish() {
    const SAMPLES: usize = 2000;
    let (mut stream, mut uneven) = (Seed::new(0).dice(), 0);
    for (seed, players) in (0..18).zip([2, 3, 4].into_iter().cycle()) {
        let mut options = Options::default();
        (options.players, options.variant) = (players, Variant::Easy);
        let (engine, easy) = (Rules::new(options).unwrap(), Easy { players });
        let (record, mut state, mut is_sampled) =
            (wander(&engine, Seed::new(seed), 1500), easy.start(), false);
        for (at, (before, step)) in record.replay().enumerate() {
            let sorted = |mut actions: Vec<Action<Move>>| {
                actions.sort_by_cached_key(ToString::to_string);
                actions
            };
            let theirs = engine.legal(&before).into_iter().map(translated).collect();
            assert_eq!(
                (easy.to_act(&state), sorted(easy.legal(&state))),
                (Some(step.actor), sorted(theirs))
            );
            let viewers = easy.seats().iter().map(Viewer::Seat).chain([Viewer::Table]);
            for viewer in viewers.filter(|_| at >= 16 && at % 10 == 0) {
                let (view, table) = (engine.view(&before, viewer), easy.view(&state, viewer));
                let odds = view.odds();
                for (square, piece) in view.belt().dishes() {
                    let (square, expected) = (square.number() as i8, odds.values(piece));
                    let counted = counted_odds(&table, square);
                    assert!(
                        (0..6).all(|it| (counted[it] - expected[it]).abs() < 1e-9),
                        "{counted:?} {expected:?}"
                    );
                    // Only a refusal can make the chances of two values differ.
                    let likeliest = expected.into_iter().fold(0.0, f64::max);
                    if !is_sampled && expected.iter().any(|&it| it > 0.0 && it < likeliest - 0.01) {
                        let mut shares = [0.0; 6];
                        for _ in 0..SAMPLES {
                            let truth =
                                easy.view(&easy.sample(&table, &mut stream), Viewer::Referee);
                            shares[truth.value(dish(&truth, square).unwrap()).unwrap().index()] +=
                                1.0 / SAMPLES as f64;
                        }
                        assert!(
                            (0..6).all(|it| (shares[it] - expected[it]).abs() < 0.045),
                            "{shares:?} {expected:?}"
                        );
                        (is_sampled, uneven) = (true, uneven + 1);
                    }
                }
            }
            easy.play(&mut state, translated(step.action)).unwrap();
        }
        let winners = |outcome: Outcome| outcome.winners();
        assert_eq!(easy.outcome(&state).map(winners), engine.outcome(record.state()).map(winners));
    }
    assert!(uneven >= 5, "only {uneven} games had a refusal that mattered");
}
