//! Dealing 24 faces to 24 pieces, so that each deal that fits the clues is as likely as any other.
//!
//! Counting such deals is too slow in general. So two ways of trying for one take turns. Each is
//! exact whenever it succeeds, and each succeeds often where the other does not.

use std::f64::consts::E;

use super::piece::{FACES, bits};
use crate::Stream;

/// For each piece, the faces that it may have.
pub(super) type Clues = [u32; FACES];
pub(super) type Faces = [u8; FACES];

pub(super) const ANY: u32 = (1 << FACES) - 1;

/// After so many failures, a tangle of clues gets a deal that merely fits.
const MOST_TRIES: usize = 20_000;

/// Rules out each face that is known to be on another piece.
pub(super) fn eliminate(clues: &mut [u32]) {
    let mut known = 0;
    loop {
        let sure = clues.iter().fold(0, |sure, &it| sure | if is_sure(it) { it } else { 0 });
        if sure == known {
            return;
        }
        known = sure;
        clues.iter_mut().for_each(|it| *it &= if is_sure(*it) { ANY } else { !sure });
    }
}

#[inline]
fn is_sure(faces: u32) -> bool {
    faces & faces.wrapping_sub(1) == 0
}

/// A deal, unless none fits.
pub(super) fn deal(mut clues: Clues, stream: &mut Stream) -> Option<Faces> {
    eliminate(&mut clues);
    let mut faces = [0; FACES];
    if narrowest_first(&clues, ANY, stream, &mut faces).is_some() {
        return Some(faces);
    }
    let fitting = any_deal(&clues)?;
    faces = fitting;
    for group in untangle(&mut clues, &fitting) {
        let is_dealt = (0..MOST_TRIES).any(|_| {
            let dealt = narrowest_first(&clues, group, stream, &mut faces);
            dealt.or_else(|| by_bound(&clues, group, stream, &mut faces)).is_some()
        });
        if !is_dealt {
            bits(group.into()).for_each(|piece| faces[piece] = fitting[piece]);
        }
    }
    Some(faces)
}

/// Deals to the pieces with the fewest faces first. Each draws among as many faces as it could have
/// left at most, and fails on a blank, so all deals have one chance. It never fails where any two
/// clues are nested or apart.
fn narrowest_first(
    clues: &Clues,
    group: u32,
    stream: &mut Stream,
    faces: &mut Faces,
) -> Option<()> {
    let (mut order, count) = ([0; FACES], group.count_ones() as usize);
    order.iter_mut().zip(bits(group.into())).for_each(|(at, piece)| *at = piece);
    order[..count].sort_unstable_by_key(|&piece| (clues[piece].count_ones(), piece));
    let (mut taken, mut offered) = (0, 0_u32);
    for (done, &piece) in order[..count].iter().enumerate() {
        let own = clues[piece];
        let within = order[..done].iter().filter(|&&earlier| clues[earlier] & !own == 0).count();
        let crowded_in = (done as u32).saturating_sub((offered & !own).count_ones());
        let most = own.count_ones().checked_sub(crowded_in.max(within as u32))?;
        let drawn = if most > 1 { stream.below(most) } else { 0 };
        let face = bits((own & !taken).into()).nth(drawn as usize)?;
        (faces[piece], taken, offered) = (face as u8, taken | 1 << face, offered | own);
    }
    Some(())
}

/// Mark Huber's method (2006). The product of these numbers, by how many faces each piece has left,
/// bounds the number of deals. Each face goes to a piece with the share of that bound that remains.
const BOUND: [f64; FACES + 1] = {
    let (mut bound, mut count, mut g) = ([0.0; FACES + 1], 1, E);
    while count <= FACES {
        bound[count] = g / E;
        g += 1.0 + 0.5 / g + 0.6 / (g * g);
        count += 1;
    }
    bound
};

fn by_bound(clues: &Clues, group: u32, stream: &mut Stream, faces: &mut Faces) -> Option<()> {
    let mut pieces = u64::from(group);
    let mut left = bits(pieces).fold(0, |all, piece| all | clues[piece]);
    for face in bits(left.into()) {
        let takers = bits(pieces).filter(|&piece| clues[piece] >> face & 1 == 1);
        let count = |piece: usize| (clues[piece] & left).count_ones() as usize;
        let share = |taker| {
            let others = takers.clone().filter(|&piece| piece != taker).map(count);
            others.map(|count| BOUND[count - 1] / BOUND[count]).product::<f64>()
                / BOUND[count(taker)]
        };
        let mut drawn = f64::from(stream.below(u32::MAX)) / f64::from(u32::MAX);
        let taker = takers.clone().find(|&taker| {
            drawn -= share(taker);
            drawn < 0.0
        })?;
        (faces[taker], pieces, left) = (face as u8, pieces ^ 1 << taker, left ^ 1 << face);
    }
    Some(())
}

/// Gives each piece a face in turn, and moves earlier ones along to make room.
fn any_deal(clues: &Clues) -> Option<Faces> {
    fn give(clues: &Clues, piece: usize, holders: &mut [Option<usize>], tried: &mut u32) -> bool {
        bits(clues[piece].into()).any(|face| {
            let is_new = *tried >> face & 1 == 0;
            *tried |= 1 << face;
            let is_free = is_new && holders[face].is_none_or(|it| give(clues, it, holders, tried));
            if is_free {
                holders[face] = Some(piece);
            }
            is_free
        })
    }
    let (mut holders, mut faces) = ([None; FACES], [0; FACES]);
    (0..FACES).all(|piece| give(clues, piece, &mut holders, &mut 0)).then_some(())?;
    (0..).zip(holders.into_iter().flatten()).for_each(|(face, piece)| faces[piece] = face);
    Some(faces)
}

/// The groups of pieces that can trade faces round a ring. No deal takes a face out of its group,
/// so the clues are cut to that, and each group can be dealt alone.
fn untangle(clues: &mut Clues, fitting: &Faces) -> impl Iterator<Item = u32> + use<> {
    let those = |test: &dyn Fn(usize) -> bool| {
        (0..FACES).fold(0, |set, it| set | u32::from(test(it)) << it)
    };
    let mut reach = clues.map(|own| those(&|other| own >> fitting[other] & 1 == 1));
    for via in 0..FACES {
        reach = reach.map(|own| if own >> via & 1 == 1 { own | reach[via] } else { own });
    }
    let groups: Clues =
        std::array::from_fn(|piece| reach[piece] & those(&|other| reach[other] >> piece & 1 == 1));
    for (own, group) in clues.iter_mut().zip(groups) {
        *own &= bits(group.into()).fold(0, |faces, piece| faces | 1 << fitting[piece]);
    }
    let firsts = (0..).zip(groups).filter(|&(piece, group)| group.trailing_zeros() == piece);
    firsts.map(|(_, group)| group)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::Seed;

    type Way = fn(&Clues, u32, &mut Stream, &mut Faces) -> Option<()>;

    /// Random clues on the first pieces, which a deal in order fits. The others are known.
    fn tangle(pieces: usize, chance: f64, stream: &mut Stream) -> Clues {
        std::array::from_fn(|piece| {
            let others = (0..pieces).filter(|_| piece < pieces && stream.happens(chance));
            others.fold(1 << piece, |faces, face| faces | 1 << face)
        })
    }

    fn count(clues: &[u32], taken: u32) -> usize {
        let Some((own, rest)) = clues.split_first() else { return 1 };
        bits((own & !taken).into()).map(|face| count(rest, taken | 1 << face)).sum()
    }

    #[test]
    fn every_deal_that_fits_is_as_likely_as_any_other_by_each_way() {
        let whole: Way = |clues, _, stream, faces| deal(*clues, stream).map(|it| *faces = it);
        let mut stream = Seed::new(1).dice();
        for (way, _) in [narrowest_first, by_bound, whole].into_iter().cycle().zip(0..24) {
            let clues = tangle(6, 0.55, &mut stream);
            let (deals, mut seen) = (count(&clues, 0), HashMap::new());
            for _ in 0..100 * deals {
                let mut faces = [0; FACES];
                while way(&clues, 0b11_1111, &mut stream, &mut faces).is_none() {}
                assert!((0..6).all(|piece| clues[piece] >> faces[piece] & 1 == 1));
                *seen.entry(faces).or_insert(0.0) += 1.0;
            }
            let chi: f64 = seen.values().map(|times: &f64| (times - 100.0).powi(2) / 100.0).sum();
            assert_eq!(seen.len(), deals);
            assert!(chi < deals as f64 + 6.0 * (2.0 * deals as f64).sqrt(), "{chi} of {deals}");
        }
    }

    #[test]
    fn a_tangle_of_all_the_pieces_is_dealt_afresh_each_time() {
        let mut stream = Seed::new(2).dice();
        for chance in [0.15, 0.3, 0.5, 0.9] {
            let clues = tangle(FACES, chance, &mut stream);
            assert_ne!(deal(clues, &mut stream).unwrap(), deal(clues, &mut stream).unwrap());
        }
    }

    #[test]
    fn three_pieces_cannot_share_two_faces() {
        let mut clues = [ANY; FACES];
        clues[..3].fill(0b11);
        assert_eq!(deal(clues, &mut Seed::new(3).dice()), None);
    }
}
