//! Reading `--seats`.

use std::time::Duration;

use piecepack_table::Occupant;

use crate::args::{Options, Programs};
use crate::failure::Failure;

impl Options {
    /// Who sits where, if `--seats` says.
    pub(crate) fn occupants(&self) -> Result<Option<Vec<Occupant>>, Failure> {
        let Some(lists) = &self.seats else { return Ok(None) };
        let seats = lists.iter().flat_map(|list| split(list));
        let parsed = seats.map(|seat| Occupant::from_command_line(seat, self.programs.timeout()));
        parsed.collect::<Result<_, _>>().map(Some).map_err(|error| Failure::at("--seats", error))
    }
}

impl Programs {
    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_secs(self.bot_timeout)
    }
}

/// Parts a list at its commas, but for those that a program's arguments quote or escape.
fn split(list: &str) -> impl Iterator<Item = &str> {
    let (mut quote, mut is_escaped) = (None, false);
    list.split(move |letter| {
        match (quote, letter) {
            _ if is_escaped => is_escaped = false,
            (None, ',') => return true,
            (None | Some('"'), '\\') => is_escaped = true,
            (None, '"' | '\'') => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
        false
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_quoted_or_escaped_comma_stays_in_its_seat() {
        let seats: Vec<_> = super::split(r#"human,cmd:a 'b,"c' "d\",e" f\,g,greedy"#).collect();
        assert_eq!(seats, ["human", r#"cmd:a 'b,"c' "d\",e" f\,g"#, "greedy"]);
    }
}
