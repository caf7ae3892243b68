//! From lists of values to the rules of each trial in a comparison.

use piecepack_bots::{BotSpec, Guided};
use piecepack_core::options::Settings;
use piecepack_core::text::Quoted;

use super::plan::Values;
use super::round::Round;

pub(super) const MOST_TRIALS: usize = 256;

/// Adds a trial for each combination of the values, with the last option changing fastest.
pub(super) fn add_trials<G: Guided>(
    round: &mut Round,
    base: &Settings,
    seats: &[BotSpec],
    vary: &Values,
) -> Result<(), String> {
    for changes in combinations(vary)? {
        let pairs: Vec<_> = changes.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let (label, mut settings, mut changed) = (pairs.join(", "), base.clone(), Settings::new());
        let refuse = |error| format!("{}: {error}", Quoted(&label));
        for (key, value) in &changes {
            changed.set(key, value).map_err(refuse)?;
        }
        if changed.players().is_none() && !seats.is_empty() {
            settings.set_seats(seats.len());
        }
        let rules: G = settings.merge(changed).build().map_err(refuse)?;
        let seats = match seats {
            _ if seats.is_empty() || rules.players() == seats.len() => seats.to_vec(),
            [first, rest @ ..] if rest.iter().all(|seat| seat == first) => {
                vec![first.clone(); rules.players()]
            }
            _ => return Err("to vary `players`, give every seat the same bot".to_owned()),
        };
        let fitted = seats.iter().try_for_each(|bot| bot.check(&rules));
        fitted.map_err(|cause| format!("{}: {cause}", Quoted(&label)))?;
        round.add(label, &rules, &seats);
    }
    Ok(())
}

/// Each trial's keys and values.
fn combinations(vary: &Values) -> Result<Vec<Vec<(String, String)>>, String> {
    let (mut trials, mut varied) = (vec![Vec::new()], Vec::<(String, Vec<String>)>::new());
    for (key, values) in vary {
        let key = key.trim().to_ascii_lowercase();
        let values: Vec<_> = values.iter().map(|value| value.trim().to_owned()).collect();
        let refuse = |cause: String| Err(format!("{}: {cause}", Quoted(&key)));
        if values.is_empty() {
            return refuse("it has no values".to_owned());
        } else if trials.len() * values.len() > MOST_TRIALS {
            return refuse(format!("the grid is larger than the limit of {MOST_TRIALS} trials"));
        } else if let Some(twin) = (1..values.len()).find(|&at| values[..at].contains(&values[at]))
        {
            return refuse(format!("{} is given twice", Quoted(&values[twin])));
        } else if let Some((earlier, _)) =
            varied.iter().find(|(earlier, others)| overlap((&key, &values), (earlier, others)))
        {
            let earlier = Quoted(earlier);
            return refuse(format!(
                "an option is varied twice, here and in {earlier}; give all its values at once"
            ));
        }
        let with =
            |trial: &Vec<_>, value: &String| [&trial[..], &[(key.clone(), value.clone())]].concat();
        trials =
            trials.iter().flat_map(|trial| values.iter().map(|value| with(trial, value))).collect();
        varied.push((key, values));
    }
    Ok(trials)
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
