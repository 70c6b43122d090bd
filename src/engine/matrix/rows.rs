//! The fillings of a part as the rows of a slab, and the jumps between them.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::chunk::Chunk;
use super::fillings::{Change, Fillings, Group};
use crate::base::span::tasks;
use crate::engine::bitset::{MOST_ROWS, RowPairs, SIDE};

/// The rows that are the images of one chunk's fillings under one symmetry. A symmetric filling is in several.
pub struct Segment {
    pub chunk: usize,
    pub turn: usize,
    pub rows: Vec<u16>,
    /// Where its square begins when a matrix is cut up.
    pub start: usize,
}

/// The rows of one matrix.
#[derive(Default)]
pub struct RowGroup {
    pub len: usize,
    pub segments: Vec<Segment>,
    /// The most blocks that its squares take.
    pub cut_len: usize,
    /// Where each row lies when those squares are whole.
    pub places: Vec<u16>,
    /// By route, the rows of the source that are ORed into these.
    pub pairs: Vec<Vec<RowPairs>>,
}

/// The jumps that do one thing to the key, and so pull from one matrix.
pub struct Route {
    pub key: Change,
    /// Whether they lie within the key, and so take each row to the same row.
    pub keeps_rows: bool,
}

#[derive(Default)]
pub struct Rows {
    groups: Vec<RowGroup>,
    pub routes: Vec<Route>,
}

impl Rows {
    /// `steps` have what each does to the key and to `fillings`. `images` are by symmetry those of the fillings of
    /// `chunks` that it brings here. `None` if a group has too many rows.
    pub fn new(
        fillings: &Fillings,
        steps: &[(Change, Change)],
        chunks: &[(usize, &Chunk)],
        images: &[(usize, Vec<u32>)],
    ) -> Option<Self> {
        // A jump from another key uses the rows with certain pegs near the key. The higher the bits of
        // those holes, the longer the runs of such rows, and the less memory is fetched in vain.
        let crossing = |place: usize| {
            let touches = |part: &Change| part.flipped & fillings.of(1 << place) != 0;
            steps.iter().filter(|(key, part)| key.flipped != 0 && touches(part)).count()
        };
        let mut in_order = vec![0; fillings.all().len()];
        for (filling, place) in fillings.all().zip(fillings.reordered(crossing)) {
            in_order[place as usize] = filling;
        }
        let mut members: Vec<_> = fillings.groups().map(|_| Vec::new()).collect();
        let mut rows = vec![0; in_order.len()];
        for filling in in_order {
            let members = &mut members[fillings.group(filling).index()];
            rows[filling as usize] = u16::try_from(members.len()).ok()?;
            members.push(filling);
        }
        const _: () = assert!(MOST_ROWS == 1 << u16::BITS);

        let mut routes = BTreeMap::<_, Vec<_>>::new();
        for &(key, part) in steps {
            routes
                .entry((key, part.flipped == 0))
                .or_default()
                .extend((part.flipped != 0).then_some(part));
        }
        let group = |members: &Vec<u32>| {
            let pairs = |changes: &Vec<Change>| {
                let row = |filling: u32| rows[filling as usize];
                let pair = |change: Change, to: u32| Some([row(to), row(change.source(to)?)]);
                let pairs = changes
                    .iter()
                    .flat_map(|&it| members.iter().filter_map(move |&to| pair(it, to)));
                let mut pairs = Vec::from_iter(pairs);
                pairs.sort_by_key(|&[_, from]| from);
                RowPairs::all(&pairs)
            };
            let (pairs, places) = (routes.values().map(pairs).collect(), vec![0; members.len()]);
            RowGroup { len: members.len(), pairs, places, ..RowGroup::default() }
        };
        let mut groups: Vec<_> = members.par_iter().map(tasks(group)).collect();
        for (turn, images) in images {
            for &(index, chunk) in chunks {
                let image = |&filling: &u32| images[filling as usize];
                let group = &mut groups[fillings.group(image(&chunk.fillings[0])).index()];
                let rows: Vec<_> =
                    chunk.fillings.iter().map(|it| rows[image(it) as usize]).collect();
                let start = group.cut_len;
                group.cut_len += 1 + rows.len();
                if start + SIDE > MOST_ROWS {
                    return None;
                }
                rows.iter()
                    .zip(start..)
                    .for_each(|(&row, at)| group.places[usize::from(row)] = at as u16);
                group.segments.push(Segment { chunk: index, turn: *turn, rows, start });
            }
        }
        let routes =
            routes.into_keys().map(|(key, keeps_rows)| Route { key, keeps_rows }).collect();
        Some(Self { groups, routes })
    }

    /// `None` if `group` has no rows.
    pub fn get(&self, group: Group) -> Option<&RowGroup> {
        self.groups.get(group.index()).filter(|rows| rows.len > 0)
    }

    /// Each segment, with its group.
    pub fn segments(&self) -> impl Iterator<Item = (Group, usize, &Segment)> {
        let groups = Group::all(u64::BITS as usize).zip(&self.groups);
        groups.flat_map(|(group, rows)| {
            (rows.segments.iter().enumerate()).map(move |(at, it)| (group, at, it))
        })
    }

    /// About the memory that it takes.
    pub fn bytes(&self) -> usize {
        let pairs =
            self.groups.iter().flat_map(|group| &group.pairs).map(|it| size_of_val(&it[..]));
        pairs.chain(self.segments().map(|(.., segment)| size_of_val(&segment.rows[..]))).sum()
    }
}
