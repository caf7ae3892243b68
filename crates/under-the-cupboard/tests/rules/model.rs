//! The whole game again, written the slow and obvious way: one procedure that follows the rules
//! page, on lists and strings. At each step it asks a record for the action, and compares who acts,
//! the legal actions, their weights and the table with the engine's.

use piecepack_core::strategy::assert_games;
use piecepack_core::{Actor, Game, Record, Seed, Viewer};
use serde_json::{Value, json};
use under_the_cupboard::{
    Divider, FirstBidder, LastGuest, Options, Rules, Stacks, State, UnplayedHoney, strategy,
};

use crate::script::rules;

const COLOURS: [&str; 5] = ["red", "yellow", "brown", "blue", "green"];
const ITEMS: [&str; 5] = ["dragon", "onion", "head", "square", "chair"];

#[derive(Clone, Default)]
struct Player {
    cash: usize,
    hand: Vec<usize>,
    cubes: Vec<usize>,
    elephants: usize,
    hopeful_visits: usize,
}

#[derive(Clone, Copy, Default)]
struct Tile {
    blue: bool,
    cube: Option<usize>,
    pawn: Option<usize>,
    elephant: bool,
}

/// Seats, colours and cells count from 0. Each procedure gives `None` when the record runs out.
struct Model<'a> {
    record: &'a Record<Rules>,
    options: &'a Options,
    state: State,
    step: usize,
    round: usize,
    divider: Option<usize>,
    guest: Option<usize>,
    players: Vec<Player>,
    items: [Option<usize>; 5],
    discard: Vec<usize>,
    stacks: Vec<Vec<usize>>,
    will: i32,
    shields: Vec<usize>,
    bank: Vec<usize>,
    grid: [Tile; 36],
    stash: Player,
}

fn name(cell: usize) -> String {
    format!("{}{}", ["a", "b", "c", "d", "e", "f"][cell % 6], cell / 6 + 1)
}

fn take(list: &mut Vec<usize>, member: usize) {
    list.remove(list.iter().position(|&other| other == member).unwrap());
}

fn count(list: &[usize], member: usize) -> usize {
    list.iter().filter(|&&other| other == member).count()
}

fn sorted(list: &[usize]) -> Vec<usize> {
    let mut list = list.to_vec();
    list.sort();
    list
}

impl<'a> Model<'a> {
    fn new(record: &'a Record<Rules>) -> Self {
        let options = record.rules().options();
        Self {
            record,
            options,
            state: record.rules().start(),
            step: 0,
            round: 1,
            divider: None,
            guest: None,
            players: vec![
                Player { cash: options.cash.into(), ..Player::default() };
                options.players
            ],
            items: [None; 5],
            discard: (1..=16).collect(),
            stacks: vec![Vec::new(); options.players],
            will: options.will_power.into(),
            shields: [1, 2, 3].repeat(10),
            bank: [0, 1, 2, 3, 4].repeat((36 * usize::from(options.rounds)).div_ceil(5).max(31)),
            grid: [Tile::default(); 36],
            stash: Player::default(),
        }
    }

    /// Offers `choices` to a seat or to chance. One that is offered twice is twice as likely.
    fn ask<T: Copy>(
        &mut self,
        seat: Option<usize>,
        choices: impl IntoIterator<Item = T>,
        spell: impl Fn(T) -> String,
    ) -> Option<T> {
        let rules = self.record.rules();
        let actor = seat.map_or("*".to_owned(), |seat| (seat + 1).to_string());
        assert_eq!(rules.to_act(&self.state).map(|actor| actor.to_string()), Some(actor));
        let choices: Vec<_> = choices.into_iter().map(|choice| (spell(choice), choice)).collect();
        let mut ours: Vec<&String> = choices.iter().map(|(action, _)| action).collect();
        let mut listed = Vec::new();
        rules.actions(&self.state, |action, weight| listed.push((action.to_string(), weight)));
        let mut theirs: Vec<&String> =
            listed.iter().flat_map(|(action, weight)| vec![action; *weight as usize]).collect();
        ours.sort();
        theirs.sort();
        assert_eq!(ours, theirs, "before step {}", self.step);
        if seat.is_some() {
            self.compare_tables();
        }

        let action = self.record.steps().get(self.step)?.action;
        rules.play(&mut self.state, action).unwrap();
        self.step += 1;
        let action = action.to_string();
        Some(choices.into_iter().find(|(spelled, _)| *spelled == action).unwrap().1)
    }

    fn ask_cell(
        &mut self,
        seat: usize,
        verb: &str,
        fits: impl Fn(usize, Tile) -> bool,
    ) -> Option<usize> {
        let grid = self.grid;
        let cells = (0..36).filter(|&cell| fits(cell, grid[cell]));
        self.ask(Some(seat), cells, |cell| format!("{verb} {}", name(cell)))
    }

    fn from(&self, seat: usize) -> Vec<usize> {
        (0..self.players.len()).map(|n| (seat + n) % self.players.len()).collect()
    }

    fn game(&mut self) -> Option<()> {
        let mut divider = self.ask(None, self.from(0), |seat| format!("divider {}", seat + 1))?;
        for round in 1..=self.options.rounds.into() {
            let resting = self.guest.filter(|_| self.options.last_guest == LastGuest::Rests);
            for player in self.players.iter_mut().filter(|_| round > 1) {
                player.cash = 500.min(player.cash + usize::from(self.options.income));
            }
            (self.round, self.divider, self.guest) = (round, Some(divider), None);
            (self.will, self.shields) = (self.options.will_power.into(), [1, 2, 3].repeat(10));
            self.auction(divider)?;
            let guest = self.cupboard(divider, resting)?;
            self.guest = Some(guest);
            self.lay_out(guest)?;
            self.visit(guest)?;
            self.bank.append(&mut self.stash.cubes);
            self.bank.extend(self.grid.iter().filter_map(|tile| tile.cube));
            (self.grid, self.stash) = ([Tile::default(); 36], Player::default());
            for &hopeful in &self.from(guest)[1..] {
                self.players[hopeful].hopeful_visits += 1;
            }
            let score = |&seat: &usize| self.score(seat).iter().sum::<usize>();
            divider = match self.options.divider {
                Divider::Next => self.from(divider)[1],
                Divider::Trailing => self.from(guest + 1).into_iter().min_by_key(score)?,
                _ => guest,
            };
        }
        self.compare_tables();
        let outcome = self.record.rules().outcome(&self.state).unwrap();
        let totals: Vec<usize> =
            self.from(0).iter().map(|&seat| self.score(seat).iter().sum()).collect();
        let rank = |seat: usize| (totals[seat], self.players[seat].cash);
        let mut winners = self.from(0);
        winners.retain(|&seat| self.from(0).into_iter().all(|other| rank(other) <= rank(seat)));
        let winners: Vec<usize> = winners.iter().map(|seat| seat + 1).collect();
        assert_eq!(json!(outcome), json!({ "winners": winners, "scores": totals }));
        Some(())
    }

    fn auction(&mut self, divider: usize) -> Option<()> {
        while let Some(&disc) = self.discard.iter().max() {
            let (mut open, fewest) = (self.from(0), self.stacks.iter().map(Vec::len).min()?);
            open.retain(|&k| self.options.stacks == Stacks::Any || self.stacks[k].len() == fewest);
            let stack = self.ask(Some(divider), open, |k| format!("stack {disc} {}", k + 1))?;
            take(&mut self.discard, disc);
            self.stacks[stack].push(disc);
        }
        let mut empty_handed =
            self.from(divider + usize::from(self.options.first_bidder == FirstBidder::Left));
        for stack in 0..self.stacks.len() {
            if self.stacks[stack].is_empty() {
                continue;
            }
            // A seat that bids goes to the back of the queue, and one that passes leaves it.
            let (mut queue, mut high) = (empty_handed.clone(), None::<(usize, usize)>);
            while queue.len() > usize::from(high.is_some()) {
                let seat = queue.remove(0);
                let bids = (0..=self.players[seat].cash)
                    .filter(|&amount| high.is_none_or(|(_, high)| amount > high));
                let spell = |bid: Option<usize>| bid.map_or("pass".into(), |n| format!("bid {n}"));
                if let Some(amount) = self.ask(Some(seat), bids.map(Some).chain([None]), spell)? {
                    high = Some((seat, amount));
                    queue.push(seat);
                }
            }
            if let Some((seat, amount)) = high {
                self.players[seat].cash -= amount;
                self.players[seat].hand.append(&mut self.stacks[stack]);
                take(&mut empty_handed, seat);
            } else {
                self.discard.append(&mut self.stacks[stack]);
            }
        }
        Some(())
    }

    fn flip_shield(&mut self) -> Option<()> {
        let shield = self.ask(None, self.shields.clone(), |value| format!("shield {value}"))?;
        take(&mut self.shields, shield);
        self.will -= shield as i32;
        Some(())
    }

    fn discard(&mut self, seat: usize, disc: usize) {
        take(&mut self.players[seat].hand, disc);
        self.discard.push(disc);
    }

    /// Answers the Guest.
    fn cupboard(&mut self, divider: usize, resting: Option<usize>) -> Option<usize> {
        let awake = |seats: Vec<usize>| -> Vec<usize> {
            seats.into_iter().filter(|&seat| Some(seat) != resting).collect()
        };
        while awake(self.from(0)).iter().any(|&seat| !self.players[seat].hand.is_empty()) {
            let mut set = Vec::new();
            for seat in awake(self.from(0)) {
                let hand = self.players[seat].hand.clone();
                if !hand.is_empty() {
                    set.push((self.ask(Some(seat), hand, |disc| format!("honey {disc}"))?, seat));
                }
            }
            set.sort();
            let mut most = i32::from(self.options.most_shields);
            while !set.is_empty() {
                let (disc, seat) = set.remove(0);
                self.discard(seat, disc);
                self.will -= disc as i32;
                let mut declared = 0;
                if self.will > 0 && most > 0 {
                    declared =
                        self.ask(Some(seat), 0..=most, |count| format!("shields {count}"))?;
                }
                for _ in 0..declared {
                    if self.will > 0 {
                        self.flip_shield()?;
                    }
                }
                most = declared - 1;
                if self.will <= 0 {
                    if self.options.unplayed_honey == UnplayedHoney::Discarded {
                        set.into_iter().for_each(|(disc, seat)| self.discard(seat, disc));
                    }
                    return Some(seat);
                }
            }
        }
        for seat in awake(self.from(divider)).repeat(30) {
            self.flip_shield()?;
            if self.will <= 0 {
                return Some(seat);
            }
        }
        unreachable!("the shields add up to more than any will")
    }

    fn unowned_elephants(&self) -> usize {
        let early = usize::from((self.options.rounds - 1) * self.options.elephants);
        10.max(early + 1) - self.players.iter().map(|player| player.elephants).sum::<usize>()
    }

    fn lay_out(&mut self, guest: usize) -> Option<()> {
        for seat in self.from(guest).into_iter().cycle().take(18) {
            let cell = self.ask_cell(seat, "flip", |_, tile| !tile.blue)?;
            self.grid[cell].blue = true;
        }
        for cell in 0..36 {
            let cube =
                self.ask(None, self.bank.clone(), |cube| format!("nectar {}", COLOURS[cube]))?;
            take(&mut self.bank, cube);
            self.grid[cell].cube = Some(cube);
        }
        for seat in self.from(guest).into_iter().flat_map(|seat| [seat; 3]) {
            let cell = self.ask_cell(seat, "pawn", |_, tile| tile.pawn.is_none())?;
            self.grid[cell].pawn = Some(seat);
        }
        let elephants = if self.round == usize::from(self.options.rounds) {
            self.unowned_elephants().min(self.options.last_elephants.into())
        } else {
            self.options.elephants.into()
        };
        for seat in self.from(guest).into_iter().skip(1).cycle().take(elephants) {
            let cell =
                self.ask_cell(seat, "elephant", |_, tile| tile.pawn.is_none() && !tile.elephant)?;
            self.grid[cell].elephant = true;
        }
        Some(())
    }

    fn visit(&mut self, guest: usize) -> Option<()> {
        let mut at = self.ask_cell(guest, "start", |_, tile| tile.pawn == Some(guest))?;
        for (cell, tile) in self.grid.iter_mut().enumerate() {
            tile.pawn.take_if(|seat| *seat == guest && cell != at);
        }
        loop {
            let throws = (1..=6).flat_map(|a| (1..=6).map(move |b| [a.min(b), a.max(b)]));
            let dice: [usize; 2] = self.ask(None, throws, |[a, b]| format!("roll {a} {b}"))?;
            let (from, is_blue) = (at, self.grid[at].blue);
            let is_a_die_apart = |a: usize, b: usize| {
                dice.iter().any(|die| (a + die) % 6 == b || (b + die) % 6 == a)
            };
            let can_land = |to: usize, tile: Tile| {
                let along_row = to / 6 == from / 6 && is_a_die_apart(to % 6, from % 6);
                let along_column = to % 6 == from % 6 && is_a_die_apart(to / 6, from / 6);
                let walks =
                    (along_row || along_column) && tile.blue != is_blue && tile.cube.is_some();
                walks || (dice == [6, 6] && to != from)
            };
            if !(0..36).any(|cell| can_land(cell, self.grid[cell])) {
                return Some(());
            }
            at = self.ask_cell(guest, "go", can_land)?;
            self.grid[from].pawn = None;
            let tile = self.grid[at];
            self.grid[at] = Tile { blue: tile.blue, pawn: Some(guest), ..Tile::default() };
            if tile.pawn.is_some() {
                self.items[tile.cube.unwrap()] = tile.pawn;
            }
            self.stash.cubes.extend(tile.cube);
            if tile.elephant {
                self.stash.elephants += 1;
                if self.ask(Some(guest), ["leave", "stay"], str::to_owned)? == "leave" {
                    self.players[guest].cubes.append(&mut self.stash.cubes);
                    self.players[guest].elephants += self.stash.elephants;
                    return Some(());
                }
            }
        }
    }

    fn items_of(&self, seat: usize) -> Vec<&'static str> {
        (0..5).filter(|&item| self.items[item] == Some(seat)).map(|item| ITEMS[item]).collect()
    }

    fn score(&self, seat: usize) -> [usize; 8] {
        let (player, points, items) =
            (&self.players[seat], self.options.points, self.items_of(seat));
        let own = count(&player.cubes, seat);
        let combos = self.options.combos.iter();
        let met =
            combos.filter(|combo| combo.items.iter().all(|item| items.contains(&item.name())));
        [
            (player.cubes.len() - own) * usize::from(points.nectar),
            own * usize::from(points.nectar) * usize::from(points.own_nectar_factor),
            player.elephants * usize::from(points.elephant),
            player.hand.iter().sum::<usize>() * usize::from(points.honey),
            items.len() * usize::from(points.item),
            met.map(|combo| usize::from(combo.bonus)).sum(),
            player.hopeful_visits * usize::from(points.hopeful),
            player.cash / 10 * usize::from(points.cash),
        ]
    }

    fn compare_tables(&self) {
        let number = |seat: Option<usize>| seat.map(|seat| seat + 1);
        let nectar = |cubes: &[usize]| -> Value {
            (0..5).map(|colour| (COLOURS[colour], count(cubes, colour))).collect()
        };
        let haul = |of: &Player| json!({ "nectar": nectar(&of.cubes), "elephants": of.elephants });
        let seats = self.players.iter().enumerate().map(|(seat, player)| {
            let score = self.score(seat);
            json!({
                "seat": seat + 1, "colour": COLOURS[seat], "cash": player.cash,
                "hand": sorted(&player.hand), "winnings": haul(player), "items": self.items_of(seat),
                "hopeful_visits": player.hopeful_visits,
                "score": {
                    "nectar": score[0], "own_nectar": score[1], "elephants": score[2],
                    "honey": score[3], "items": score[4], "combos": score[5],
                    "hopeful": score[6], "cash": score[7], "total": score.iter().sum::<usize>(),
                },
            })
        });
        let stacks = self.stacks.iter().zip(1..);
        let stacks = stacks.map(|(discs, stack)| json!({ "stack": stack, "discs": sorted(discs) }));
        let grid = self.grid.iter().enumerate().map(|(cell, tile)| {
            json!({
                "cell": name(cell), "tile": if tile.blue { "blue" } else { "red" },
                "cube": tile.cube.map(|cube| COLOURS[cube]), "pawn": number(tile.pawn),
                "elephant": tile.elephant,
            })
        });
        let shields = (1..=3).map(|value| (value.to_string(), count(&self.shields, value)));
        let ours = [
            ("round", json!(self.round)),
            ("divider", json!(number(self.divider))),
            ("guest", json!(number(self.guest))),
            ("seats", seats.collect()),
            ("discard", json!(sorted(&self.discard))),
            ("stacks", stacks.collect()),
            ("will", json!(self.will.max(0))),
            ("shields", shields.collect()),
            ("bank", nectar(&self.bank)),
            ("unowned_elephants", json!(self.unowned_elephants())),
            ("grid", grid.collect()),
            ("stash", haul(&self.stash)),
        ];

        let view = self.record.rules().view(&self.state, Viewer::Table);
        let mut theirs = json!(view);
        for seat in theirs["seats"].as_array_mut().unwrap() {
            seat.as_object_mut().unwrap().retain(|key, _| !key.starts_with("pick"));
        }
        for (key, value) in ours {
            assert_eq!(value, theirs[key], "`{key}` before step {}", self.step);
        }
    }
}

#[test]
fn the_engine_agrees_with_the_model_under_all_options() {
    assert_games(strategy::games(2000), 64, |record| {
        let ended = Model::new(record).game().is_some();
        assert_eq!(ended, record.rules().outcome(record.state()).is_some());
        Ok(())
    });
}

/// Fair dice seldom empty a colour or a kind of shield, or jump about on double 6s.
#[test]
fn the_engine_agrees_with_the_model_when_the_dice_are_loaded() {
    for seed in 0..8 {
        let rules = rules(&format!("players = {}\ncash = {}", 2 + seed % 4, seed));
        let (mut record, mut stream) = (Record::new(rules.clone()), Seed::new(seed).dice());
        while let Some(actor) = rules.to_act(record.state()) {
            let is_loaded = stream.below(10) < if actor == Actor::Chance { 8 } else { 5 };
            let end = |total| if (seed < 4) == (actor == Actor::Chance) { total - 1 } else { 0 };
            let below = |total| if is_loaded { end(total) } else { stream.below(total) };
            record.push(actor, rules.draw(record.state(), below).unwrap()).unwrap();
        }
        assert_eq!(Model::new(&record).game(), Some(()));
    }
}
