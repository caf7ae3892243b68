//! How many play, in a position whose record has no option `players`.

use super::header::Header;
use crate::options::OptionError;
use crate::{Finite, Game, Seat, Seed, text};

/// The record's rules. The default number of players could add a seat that nobody typed, so a
/// position has a say in it.
pub(super) fn rules<G: Game>(header: &Header) -> Result<G, OptionError> {
    let usual: G = header.settings.build()?;
    let is_open =
        header.settings.players().is_none() && G::OPTIONS.iter().any(|spec| spec.key == "players");
    let Some(position) = header.position.as_ref().filter(|_| is_open) else { return Ok(usual) };

    let rules_for = |players| header.settings.clone().set_players(players)?.build::<G>();
    let fault = |rules: G| rules.read_position(position.clone(), &mut Seed::new(0).secrets()).err();
    let takes_position = |rules: G| fault(rules).is_none();
    let allowed = (1..=Seat::COUNT).filter(|&players| rules_for(players).is_ok());
    let fitting: Vec<usize> =
        allowed.clone().filter(|&players| rules_for(players).is_ok_and(takes_position)).collect();
    let lists = position.list_lengths(G::SEAT_KEYS);
    let longest = lists.iter().map(|list| list.entries).max();

    let players = match (header.seats.as_ref().map(Vec::len), longest, &fitting[..]) {
        (Some(seats), ..) if allowed.clone().any(|players| players == seats) => seats,
        // Reading the position will say what is wrong with it, and must not blame a guess at this.
        (.., []) => {
            let most = allowed.clone().max().unwrap_or(usual.players());
            let fault_for = |players| rules_for(players).ok().and_then(fault);
            longest.filter(|&longest| fault_for(longest) == fault_for(most)).unwrap_or(most)
        }
        (_, Some(longest), _)
            if fitting.contains(&longest)
                && lists.iter().all(|list| list.entries == longest || list.may_stop_early) =>
        {
            longest
        }
        (_, None, &[only]) => only,
        (_, None, &[fewest, ..]) if fewest == usual.players() => fewest,
        // It says nothing of any seat, so there is nothing for the default to contradict.
        _ if !position.has_any(G::SEAT_KEYS) && fitting.len() == allowed.count() => usual.players(),
        _ => {
            let problem = format!(
                "is not given, and the position leaves it unclear; under `[rules]`, write {}",
                text::list(fitting.iter().map(|players| format!("`players = {players}`")), "or")
            );
            let line = header.document.lines.get("position").copied();
            return Err(OptionError::new("players", problem).at(line));
        }
    };
    rules_for(players)
}
