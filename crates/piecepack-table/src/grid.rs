//! From lists of values to the rules of each trial in a comparison.

use piecepack_core::options::Settings;
use piecepack_core::text::Quoted;

use crate::Entry;

const MOST_TRIALS: usize = 256;

/// Every combination of some options' values, with the last option changing fastest.
#[derive(Debug)]
pub struct Grid<'a> {
    game: &'a dyn Entry,
    /// Each trial's changes, as `KEY=VALUE`, and its options.
    trials: Vec<(Vec<String>, Settings)>,
    varied: Vec<(String, Vec<String>)>,
}

impl<'a> Grid<'a> {
    /// A grid of one trial, with these options.
    pub fn new(game: &'a dyn Entry, base: Settings) -> Self {
        Self { game, trials: vec![(Vec::new(), base)], varied: Vec::new() }
    }

    /// Splits each trial into one for each value, which is spelled as [`Settings::set`] takes it.
    ///
    /// # Errors
    ///
    /// If the option or a value is repeated or refused, or the grid grows too large.
    pub fn vary(&mut self, key: &str, values: &[impl AsRef<str>]) -> Result<(), String> {
        let key = key.trim().to_ascii_lowercase();
        let values: Vec<_> = values.iter().map(|value| value.as_ref().trim().to_owned()).collect();
        if values.is_empty() {
            return Err("it has no values".to_owned());
        } else if self.trials.len() * values.len() > MOST_TRIALS {
            return Err(format!("the grid is larger than the limit of {MOST_TRIALS} trials"));
        } else if let Some(twin) = (1..values.len()).find(|&at| values[..at].contains(&values[at]))
        {
            return Err(format!("{} is given twice", Quoted(&values[twin])));
        } else if let Some((earlier, _)) =
            self.varied.iter().find(|(earlier, others)| overlap((&key, &values), (earlier, others)))
        {
            return Err(format!(
                "an option is varied twice, here and in {}; give all its values at once",
                Quoted(earlier)
            ));
        }
        let mut wider = Vec::new();
        for (changes, settings) in &self.trials {
            for value in &values {
                let mut settings = settings.clone();
                let checked = settings.set(&key, value).and_then(|set| self.game.rules(set));
                checked.map_err(|error| error.to_string())?;
                wider.push(([&changes[..], &[format!("{key}={value}")]].concat(), settings));
            }
        }
        self.trials = wider;
        self.varied.push((key, values));
        Ok(())
    }

    /// Each trial's label, options and seats.
    ///
    /// # Errors
    ///
    /// If `players` is varied, and the seats are not all alike.
    pub fn seated<S: Clone + PartialEq>(
        self,
        seats: &[S],
    ) -> Result<Vec<(String, Settings, Vec<S>)>, String> {
        let seat = |(changes, settings): (Vec<String>, Settings)| {
            let players = settings.players().unwrap_or(seats.len());
            let seats = match seats {
                _ if players == seats.len() => seats.to_vec(),
                [first, rest @ ..] if rest.iter().all(|seat| seat == first) => {
                    vec![first.clone(); players]
                }
                _ => return Err("to vary `players`, give every seat the same bot".to_owned()),
            };
            Ok((changes.join(", "), settings, seats))
        };
        self.trials.into_iter().map(seat).collect()
    }
}

/// Whether a value of one key would undo a value of the other, and so make its label false. A key
/// has many spellings, and a table holds several, so this tries whether their order matters.
fn overlap((key, values): (&str, &[String]), (other_key, others): (&str, &[String])) -> bool {
    let both = |[(first, a), (second, b)]: [(&str, &String); 2]| {
        Settings::new().set(first, a).and_then(|set| set.set(second, b)).ok().cloned()
    };
    let clash = |one, other| both([one, other]) != both([other, one]);
    values.iter().any(|value| others.iter().any(|other| clash((key, value), (other_key, other))))
}
