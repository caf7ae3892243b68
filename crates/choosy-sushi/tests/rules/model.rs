//! A slow, obvious version of the whole game, on words and lists, to check the engine against.

use std::collections::{BTreeMap, BTreeSet};

use choosy_sushi::{Conveyor, Delivery, Options, Variant, strategy};
use piecepack_core::strategy::assert_games;
use piecepack_core::{Finite, Game, Side};
use proptest::prop_assert_eq;

const SUITS: [char; 4] = ['S', 'M', 'C', 'A'];

#[derive(Default)]
struct Model {
    options: Options,
    /// The verb of the turn or the set-up, and the roll that goes with it.
    stage: &'static str,
    roll: Option<i32>,
    seat: usize,
    turns: u32,
    winner: Option<usize>,
    orders: [Vec<String>; 4],
    trays: [Vec<String>; 4],
    seen: [BTreeSet<String>; 4],
    face_up: BTreeSet<String>,
    belt: BTreeMap<i32, String>,
    waiters: Vec<i32>,
    rollers: Vec<usize>,
    rolls: Vec<i32>,
    looked: Vec<i32>,
    corner: i32,
    /// The kind of each seat's latest turn.
    last_turn: [String; 4],
}

impl Model {
    fn new(options: &Options) -> Self {
        let stage = if options.variant == Variant::Easy { "dish" } else { "order" };
        Self { options: options.clone(), stage, ..Self::default() }
    }

    fn is(&self, variant: Variant) -> bool {
        self.options.variant == variant
    }

    fn players(&self) -> usize {
        self.options.players
    }

    fn wrap(&self, square: i32) -> i32 {
        square.rem_euclid(if self.is(Variant::Hard) { 80 } else { 40 })
    }

    fn corners(&self) -> Vec<i32> {
        let letters = self.options.layout.as_bytes();
        let bends = (1..19).filter(|&tile| letters[tile as usize - 1] != letters[tile as usize]);
        if self.is(Variant::Hard) { bends.collect() } else { vec![0, 6, 10, 16] }
    }

    fn squares_of(&self, tile: i32) -> Vec<i32> {
        [2 * tile, 2 * tile + 1, 78 - 2 * tile, 79 - 2 * tile]
            [..if self.is(Variant::Hard) { 4 } else { 2 }]
            .to_vec()
    }

    fn has(&self, square: i32) -> bool {
        self.belt.contains_key(&self.wrap(square))
    }

    fn line(&self, rear: i32, way: i32) -> Vec<i32> {
        (0..).map(|n| self.wrap(rear + n * way)).take_while(|&square| self.has(square)).collect()
    }

    fn awaits_roll(&self) -> bool {
        self.roll.is_none()
            && ["first", "move", "monitor", "run", "repair", "deliver", "carry"]
                .contains(&self.stage)
    }

    fn actor(&self) -> String {
        match self.stage {
            "over" => String::new(),
            _ if self.awaits_roll() || ["order", "dish"].contains(&self.stage) => "*".to_owned(),
            "repair" => ((self.seat + 1) % self.players() + 1).to_string(),
            _ => (self.seat + 1).to_string(),
        }
    }

    fn away(&self) -> i32 {
        let waiter = self.waiters[self.seat];
        if !self.is(Variant::Hard) {
            return if (1..=20).contains(&(waiter - 2 * self.corner).rem_euclid(40)) {
                1
            } else {
                -1
            };
        }
        let (along, towards_end) = if waiter < 40 { (waiter, 1) } else { (79 - waiter, -1) };
        if along > 2 * self.corner { towards_end } else { -towards_end }
    }

    fn legal(&self) -> BTreeSet<String> {
        let words =
            |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<BTreeSet<_>>();
        let most = self.roll.unwrap_or(0);
        let walks = |ways: &[i32]| {
            let walks = ways
                .iter()
                .flat_map(|way| (1..=most).map(move |far| format!("walk {:+}", way * far)));
            walks.chain(["stay".to_owned()]).collect()
        };
        match self.stage {
            _ if self.awaits_roll() => (0..6).map(|roll| format!("roll {roll}")).collect(),
            "order" => {
                let tiles =
                    (0..6).map(|value| format!("{}{value}", SUITS[self.orders[self.seat].len()]));
                tiles
                    .filter(|tile| !self.orders.concat().contains(tile))
                    .map(|tile| format!("order {tile}"))
                    .collect()
            }
            "dish" => {
                let values = if self.is(Variant::Easy) { 1..5 } else { 0..6 };
                let coins = values.flat_map(|value| SUITS.map(|suit| format!("{suit}{value}")));
                coins
                    .filter(|coin| !self.belt.values().any(|dealt| dealt == coin))
                    .map(|coin| format!("dish {coin}"))
                    .collect()
            }
            "start" => {
                let tiles = self
                    .corners()
                    .into_iter()
                    .chain([0, 19].into_iter().filter(|_| self.is(Variant::Hard)));
                tiles
                    .flat_map(|tile| self.squares_of(tile))
                    .map(|square| format!("start {square}"))
                    .collect()
            }
            "turn" => {
                let mut legal = words(&["move", "monitor"]);
                legal.extend(
                    self.belt.keys().any(|&square| self.has(square + 1)).then(|| "run".to_owned()),
                );
                legal.extend((self.trays[self.seat].len() == 4).then(|| "deliver".to_owned()));
                let may_repair =
                    self.options.repeat_repair || self.last_turn[self.seat] != "repair";
                for corner in self.corners().into_iter().filter(|_| may_repair) {
                    legal.extend(
                        (0..20)
                            .filter(|&tile| tile != corner)
                            .map(|tile| format!("repair {corner} {tile}")),
                    );
                }
                legal
            }
            "move" | "carry" => walks(&[1, -1]),
            "repair" => walks(&[self.away()]),
            "monitor" => self
                .belt
                .keys()
                .filter(|at| !self.looked.contains(at))
                .map(|at| format!("look {at}"))
                .collect(),
            "run" => {
                let mut legal = words(&["stay"]);
                for way in if self.options.belt == Conveyor::Either { vec![1, -1] } else { vec![1] }
                {
                    for &rear in self
                        .belt
                        .keys()
                        .filter(|&&rear| self.options.split_chains || !self.has(rear - way))
                    {
                        if let [_, .., front] = self.line(rear, way)[..] {
                            let free = (1..=most).take_while(|far| !self.has(front + far * way));
                            legal.extend(free.map(|far| format!("slide {rear} {:+}", far * way)));
                        }
                    }
                }
                legal
            }
            "pick" => words(&["pick", "skip"]),
            "return" => words(&["return up", "return down"]),
            _ => BTreeSet::new(),
        }
    }

    fn play(&mut self, action: &str) {
        let words: Vec<&str> = action.split(' ').collect();
        let number = |place: usize| words[place].parse::<i32>().unwrap();
        if self.stage == "turn" {
            self.last_turn[self.seat] = words[0].to_owned();
        }
        match words[0] {
            "deliver" if self.options.delivery == Delivery::Sure => self.win(),
            "order" => {
                self.orders[self.seat].push(words[1].to_owned());
                self.seat = self.orders.concat().len() / 4 % self.players();
                self.stage =
                    if self.orders.concat().len() == 4 * self.players() { "dish" } else { "order" };
            }
            "dish" => {
                let squares: Vec<i32> = if self.is(Variant::Easy) {
                    (3..=10).chain(23..=30)
                } else {
                    (1..=12).chain(21..=32)
                }
                .collect();
                self.belt.insert(squares[self.belt.len()], words[1].to_owned());
                self.stage = if self.belt.len() == squares.len() { "start" } else { "dish" };
            }
            "start" => {
                self.waiters.push(number(1));
                self.seat = self.waiters.len() % self.players();
                self.rollers = (0..self.players()).collect();
                self.stage = if self.seat == 0 { "first" } else { "start" };
            }
            "roll" => self.rolled(number(1)),
            "repair" => self.repair(number(1), number(2)),
            "walk" | "stay" | "slide" => {
                match words[0] {
                    "walk" => {
                        self.waiters[self.seat] = self.wrap(self.waiters[self.seat] + number(1))
                    }
                    "slide" => self.slide(number(1), number(2)),
                    _ => {}
                }
                if ["move", "run"].contains(&self.stage) && self.has(self.waiters[self.seat]) {
                    self.stage = "pick";
                } else {
                    self.end_turn();
                }
            }
            "look" => {
                self.seen[self.seat].insert(self.belt[&number(1)].clone());
                self.face_up.remove(&self.belt[&number(1)]);
                self.looked.push(number(1));
                self.end_if_done_looking();
            }
            "pick" => self.pick(),
            "skip" => self.end_turn(),
            "return" => {
                let coin = self.belt[&self.waiters[self.seat]].clone();
                self.face_up.remove(&coin);
                if words[1] == "up" {
                    self.show(&coin);
                }
                self.end_turn();
            }
            verb => {
                self.stage = ["move", "monitor", "run", "deliver"]
                    .into_iter()
                    .find(|&kind| kind == verb)
                    .unwrap()
            }
        }
    }

    fn rolled(&mut self, roll: i32) {
        if self.stage == "first" {
            self.rolls.push(roll);
            if self.rolls.len() == self.rollers.len() {
                let best = *self.rolls.iter().max().unwrap();
                let mut rolls = std::mem::take(&mut self.rolls).into_iter();
                self.rollers.retain(|_| rolls.next() == Some(best));
            }
            self.seat = self.rollers[self.rolls.len()];
            self.stage = if self.rollers.len() == 1 { "turn" } else { "first" };
            return;
        }
        self.roll = Some(roll);
        match self.stage {
            "monitor" => self.end_if_done_looking(),
            "deliver" if self.trays[self.seat].contains(&format!("{}{roll}", SUITS[self.seat])) => {
                self.win()
            }
            "deliver" => self.end_turn(),
            _ => {}
        }
    }

    fn win(&mut self) {
        (self.stage, self.winner) = ("over", Some(self.seat));
        self.turns += 1;
    }

    fn end_if_done_looking(&mut self) {
        if Some(self.looked.len() as i32) == self.roll || self.looked.len() == self.belt.len() {
            self.end_turn();
        }
    }

    fn repair(&mut self, corner: i32, tile: i32) {
        let there = self.squares_of(corner).into_iter().zip(self.squares_of(tile));
        let swaps: BTreeMap<i32, i32> = there.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        let moved = |square: &i32| *swaps.get(square).unwrap_or(square);
        self.belt = self.belt.iter().map(|(square, coin)| (moved(square), coin.clone())).collect();
        self.waiters = self.waiters.iter().map(moved).collect();
        (self.stage, self.corner) = ("repair", corner);
    }

    fn slide(&mut self, rear: i32, by: i32) {
        let line = self.line(rear, by.signum());
        let moved =
            |&square: &i32| if line.contains(&square) { self.wrap(square + by) } else { square };
        self.belt = self.belt.iter().map(|(square, coin)| (moved(square), coin.clone())).collect();
    }

    fn pick(&mut self) {
        let coin = self.belt[&self.waiters[self.seat]].clone();
        self.seen[self.seat].insert(coin.clone());
        let next = format!("{}{}", SUITS[self.seat], self.trays[self.seat].len() + 1);
        if if self.is(Variant::Easy) {
            coin == next
        } else {
            self.orders[self.seat].contains(&coin)
        } {
            self.belt.remove(&self.waiters[self.seat]);
            self.show(&coin);
            self.trays[self.seat].push(coin);
            (self.stage, self.roll) = ("carry", None);
        } else {
            self.stage = "return";
        }
    }

    fn show(&mut self, coin: &str) {
        self.face_up.insert(coin.to_owned());
        self.seen.iter_mut().for_each(|seen| _ = seen.insert(coin.to_owned()));
    }

    fn end_turn(&mut self) {
        self.turns += 1;
        self.seat = (self.seat + 1) % self.players();
        self.stage = if self.turns == self.options.turn_limit { "over" } else { "turn" };
        (self.roll, self.looked) = (None, Vec::new());
    }
}

#[test]
fn the_engine_agrees_with_a_slow_obvious_model() {
    assert_games(strategy::games(6000), 60, |record| {
        let rules = record.rules();
        let mut model = Model::new(rules.options());
        for (index, state) in record.positions().enumerate() {
            prop_assert_eq!(
                rules.to_act(&state).map(|actor| actor.to_string()).unwrap_or_default(),
                model.actor()
            );
            prop_assert_eq!(
                rules.legal(&state).iter().map(ToString::to_string).collect::<BTreeSet<_>>(),
                model.legal()
            );

            // Each seat's view is compared in its turn, which keeps the test quick.
            let seat = rules.seats().iter().nth(index % rules.players()).unwrap();
            let view = rules.view(&state, seat.into());
            let belt = view.belt().dishes().map(|(square, dish)| {
                let coin = view.coin(dish).map(|coin| coin.to_string());
                (
                    i32::from(square.number()),
                    view.suit(dish).map(|suit| suit.letter()),
                    coin,
                    view.side(dish) == Side::Up,
                )
            });
            let expected = model.belt.iter().map(|(&square, coin)| {
                (
                    square,
                    coin.chars().next(),
                    model.seen[seat.index()].get(coin).cloned(),
                    model.face_up.contains(coin),
                )
            });
            prop_assert_eq!(belt.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
            let waiters: Vec<_> =
                view.belt().waiters().map(|waiter| i32::from(waiter.place.number())).collect();
            prop_assert_eq!((&waiters, view.turns()), (&model.waiters, model.turns));
            let tray: BTreeSet<_> = view.tray(seat).iter().map(|coin| coin.to_string()).collect();
            prop_assert_eq!(tray, model.trays[seat.index()].iter().cloned().collect());

            if let Some(outcome) = rules.outcome(&state) {
                prop_assert_eq!(
                    outcome.winners().iter().map(Finite::index).collect::<Vec<_>>(),
                    Vec::from_iter(model.winner)
                );
                prop_assert_eq!(
                    outcome.scores(),
                    &model.trays.each_ref().map(|tray| tray.len() as i32)[..rules.players()]
                );
            }
            if let Some(step) = record.steps().get(index) {
                model.play(&step.action.to_string());
            }
        }
        Ok(())
    });
}
