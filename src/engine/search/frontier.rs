//! A search that makes each step in the cheaper form.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use super::cost::{Costs, LayerSize};
use super::sparse::{self, Sparse, SparseLayer};
use super::{Begun, Engine, Spool, Width};
use crate::base::kernel::Kernel;
use crate::base::platform::IS_NATIVE;
use crate::base::{Error, Result, Tick};
use crate::engine::bitset::{Bounds, Layer, Pool};
use crate::engine::matrix::{Disk, Matrices, MatrixLayer};
use crate::peg::{Board, Direction, Position, Symmetry};

/// The newest layer of a search: as tiles, as numbers or as both, or else as matrices.
#[derive(Default)]
pub struct Frontier {
    pegs: u32,
    positions: u64,
    /// How many times larger it is than the layer before.
    growth: f64,
    tiles: OnceLock<Arc<Layer>>,
    numbers: OnceLock<SparseLayer>,
    matrices: Option<(Arc<Matrices>, MatrixLayer)>,
    /// About how large it would be as tiles, if it was made as numbers and its next step might be on tiles.
    estimate: Option<LayerSize>,
}

impl Frontier {
    pub fn of_matrices(matrices: Arc<Matrices>, layer: MatrixLayer) -> Self {
        let MatrixLayer { pegs, positions, .. } = layer;
        Self { pegs, positions, growth: 1.0, matrices: Some((matrices, layer)), ..Self::default() }
    }

    pub fn as_matrices(&self) -> Option<&(Arc<Matrices>, MatrixLayer)> {
        self.matrices.as_ref()
    }

    /// The layer one step on from one that is [matrices](Self::as_matrices).
    pub fn step_on_matrices(self, disk: &mut dyn Disk, tick: Tick) -> Result<Self> {
        let (matrices, source) = self.matrices.ok_or_else(formless)?;
        let layer = matrices.step(source, self.growth, disk, tick)?;
        let growth = layer.positions as f64 / self.positions.max(1) as f64;
        Ok(Self::of_matrices(matrices, layer).grown(growth))
    }

    pub fn pegs(&self) -> u32 {
        self.pegs
    }

    /// How many positions it has, images included.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Whether a limited width left some out.
    pub fn is_narrowed(&self) -> bool {
        self.numbers.get().is_some_and(|layer| layer.narrowed)
    }

    /// Has its tiles take no more memory than they need.
    pub fn shrink(&mut self) {
        self.tiles.get_mut().and_then(Arc::get_mut).into_iter().for_each(Layer::shrink);
    }

    /// The same, where it is known to be `growth` times the layer before.
    pub fn grown(self, growth: f64) -> Self {
        Self { growth, ..self }
    }

    pub fn as_tiles(&self) -> Option<&Layer> {
        self.tiles.get().map(Arc::as_ref)
    }

    pub fn has_tiles(&self) -> bool {
        self.tiles.get().is_some()
    }
}

impl From<Layer> for Frontier {
    fn from(layer: Layer) -> Self {
        let (pegs, positions) = (layer.pegs(), layer.positions());
        Self { pegs, positions, growth: 1.0, tiles: Arc::new(layer).into(), ..Self::default() }
    }
}

/// Which form the steps of a search take, where it has the choice.
#[derive(Clone, Copy, Debug)]
pub enum Forms {
    /// The cheaper.
    Cheaper,
    /// The cheaper, given that every layer is then wanted as tiles.
    CheaperToStore,
    /// Numbers from the peg counts whose bits are set, and tiles from the rest.
    #[cfg(test)]
    ByPegs(u128),
    /// Tiles, on disk wherever they can be.
    #[cfg(test)]
    OnDisk,
}

/// A search in one direction. Its results are the same whichever form each layer has.
pub struct Search {
    /// `None` for a board too large for tiles.
    engine: Option<Engine>,
    sparse: Box<dyn Sparse>,
    group: Vec<Symmetry>,
    direction: Direction,
    width: Option<Width>,
    forms: Forms,
    costs: Costs,
}

/// What a [`Search`] is to do.
pub struct Plan<'a> {
    pub board: &'a Board,
    /// Only the identity, if the width is limited.
    pub group: Vec<Symmetry>,
    pub direction: Direction,
    pub width: Option<Width>,
    pub forms: Forms,
}

impl Search {
    /// `engine`, if there is one, has the board, group and direction of `plan`.
    pub fn new(plan: Plan, engine: Option<Engine>, kernel: Kernel, pool: Arc<Pool>) -> Self {
        let Plan { board, group, direction, width, forms } = plan;
        let costs = Costs::new(board, group.len(), direction, pool.limit());
        let sparse = sparse::sparse(board, &group, direction, width, kernel, pool);
        Self { engine, sparse, group, direction, width, forms, costs }
    }

    pub fn engine(&self) -> Option<&Engine> {
        self.engine.as_ref()
    }

    pub fn costs(&self) -> &Costs {
        &self.costs
    }

    pub fn symmetries(&self) -> usize {
        self.group.len()
    }

    /// The layer of `origins`, which have one number of pegs and include each other's images.
    pub fn first(&self, origins: &[Position]) -> Result<Frontier> {
        let pegs = origins[0].pegs();
        match self.engine.as_ref().filter(|_| self.is_within_width(origins.len() as u64)) {
            Some(engine) => Ok(engine.layer_of(pegs, origins)?.into()),
            None => self.frontier_of(self.sparse.layer_of(origins)?, pegs, &|_| Ok(())),
        }
    }

    /// The layer one step on from `source`. If `count`, also the number of transitions into it,
    /// unless a limited width has cut some off.
    pub fn next(
        &self,
        source: &Frontier,
        count: bool,
        tick: Tick,
    ) -> Result<(Frontier, Option<u64>)> {
        let mut made = None;
        if let Some(engine) = self.engine_for(source) {
            let tiles = self.tiles(source, tick)?;
            let (layer, transitions) =
                engine.expand_within(tiles, count, &Bounds::default(), tick)?;
            // Only numbers can be ranked, so a layer that outgrows the width is made again.
            made = self.is_within_width(layer.positions()).then(|| (layer.into(), transitions));
        }
        let (next, transitions): (Frontier, _) =
            made.map_or_else(|| self.on_numbers(source, tick), Ok)?;
        let transitions = (count && !next.is_narrowed()).then_some(transitions);
        let growth = next.positions as f64 / source.positions.max(1) as f64;
        Ok((next.grown(growth), transitions))
    }

    /// Whether the step from `source` is to be made by [`stream`](Self::stream).
    pub fn outgrows_memory(&self, source: &Frontier) -> bool {
        IS_NATIVE
            && self.width.is_none()
            && source.tiles.get().is_some_and(|tiles| self.outgrow_memory(tiles, source.growth))
            && self.engine_for(source).is_some()
    }

    /// Whether `tiles` and a layer with `growth` times their positions are too much for the memory.
    pub fn outgrow_memory(&self, tiles: &Layer, growth: f64) -> bool {
        #[cfg(test)]
        if matches!(self.forms, Forms::OnDisk) {
            return true;
        }
        self.engine.as_ref().is_some_and(|engine| {
            let size = LayerSize::of_tiles(tiles, engine.slicing());
            let packed = |size| Costs::packed_bytes(size, engine.slicing());
            self.costs.outgrow_memory(packed(size) + packed(size.grown(growth)))
        })
    }

    /// What [`next`](Self::next) does, onto the disk. `source` alone has its tiles, and the width is not limited.
    pub fn stream(
        &self,
        source: Frontier,
        count: bool,
        onto: (&mut dyn Spool, Option<Begun>),
        tick: Tick,
    ) -> Result<(Frontier, Option<u64>)> {
        let positions = source.positions;
        let tiles = { source }.tiles.take().and_then(Arc::into_inner);
        let (engine, tiles) = self.engine.as_ref().zip(tiles).ok_or_else(formless)?;
        let (layer, transitions) = engine.stream(tiles, (count, &Bounds::default()), onto, tick)?;
        let growth = layer.positions() as f64 / positions.max(1) as f64;
        Ok((Frontier::from(layer).grown(growth), count.then_some(transitions)))
    }

    fn on_numbers(&self, source: &Frontier, tick: Tick) -> Result<(Frontier, u64)> {
        let numbers = match (source.numbers.get(), source.tiles.get(), &self.engine) {
            (Some(numbers), ..) => numbers,
            (_, Some(tiles), Some(engine)) => {
                let numbers = self.sparse.of_tiles(tiles, engine, &|_| tick(0.0))?;
                source.numbers.get_or_init(|| numbers)
            }
            _ => return Err(formless()),
        };
        let expected = self.costs.steps(numbers.kept as f64, source.pegs);
        let (layer, transitions) = self.sparse.expand(numbers, expected as usize, tick)?;
        let pegs = self.direction.pegs_after(source.pegs, 1).unwrap_or(0);
        Ok((self.frontier_of(layer, pegs, tick)?, transitions))
    }

    fn frontier_of(&self, layer: SparseLayer, pegs: u32, tick: Tick) -> Result<Frontier> {
        let engine = self.engine.as_ref().filter(|_| !layer.narrowed);
        let estimate = engine.map(|it| self.sparse.size(&layer, it.slicing(), tick)).transpose()?;
        let (positions, numbers) = (layer.positions, layer.into());
        Ok(Frontier { pegs, positions, growth: 1.0, numbers, estimate, ..Frontier::default() })
    }

    fn is_within_width(&self, positions: u64) -> bool {
        self.width.is_none_or(|width| positions <= width.positions)
    }

    /// The engine, if the step from `source` is to be made on tiles.
    fn engine_for(&self, source: &Frontier) -> Option<&Engine> {
        let engine = self.engine.as_ref()?;
        let stored = match self.forms {
            Forms::Cheaper => false,
            Forms::CheaperToStore => true,
            #[cfg(test)]
            Forms::OnDisk => return Some(engine).filter(|_| !source.is_narrowed()),
            #[cfg(test)]
            Forms::ByPegs(bits) => return (bits >> (source.pegs % 128) & 1 == 0).then_some(engine),
        };
        if source.is_narrowed()
            || !self.is_within_width((source.positions as f64 * source.growth) as u64)
        {
            return None;
        }
        let (costs, size) = (&self.costs, self.size(source));
        let next = size.grown(source.growth);
        if !stored && !costs.can_index(next) {
            return None;
        }
        let conversion = |needed: bool, size| if needed { costs.conversion(size) } else { 0.0 };
        let on_tiles =
            conversion(!source.has_tiles(), size) + costs.on_tiles(next, engine.slicing());
        // Layers that grow will end as tiles, so putting the change off only makes it dearer.
        let on_numbers = conversion(source.numbers.get().is_none(), size)
            + costs.on_numbers(costs.steps(size.kept, source.pegs))
            + conversion(stored || source.growth > 1.0, next);
        (on_tiles <= on_numbers).then_some(engine)
    }

    /// How large `frontier` is. Where it has no tiles that is an estimate, and at worst each position
    /// counts as one.
    pub fn size(&self, frontier: &Frontier) -> LayerSize {
        let kept = frontier.positions as f64 / self.group.len() as f64;
        match frontier.tiles.get().zip(self.engine.as_ref()) {
            Some((tiles, engine)) => LayerSize::of_tiles(tiles, engine.slicing()),
            None => frontier.estimate.unwrap_or(LayerSize { kept, blocks: kept, tiles: kept }),
        }
    }

    /// `frontier` as tiles, which the board must allow. `tick` is only asked whether to stop.
    pub fn tiles<'a>(&self, frontier: &'a Frontier, tick: Tick) -> Result<&'a Arc<Layer>> {
        match (frontier.tiles.get(), frontier.numbers.get(), &self.engine) {
            (Some(tiles), ..) => Ok(tiles),
            (_, Some(numbers), Some(engine)) => {
                let indexed = frontier.estimate.map_or(0, |size| size.tiles as usize);
                engine.pool.reserve(2 * Layer::INDEX_BYTES * indexed);
                let tiles = self.sparse.to_tiles(numbers, engine, frontier.pegs, &|_| tick(0.0))?;
                Ok(frontier.tiles.get_or_init(|| tiles.into()))
            }
            _ => Err(formless()),
        }
    }

    /// How many of the positions of `frontier` differ by more than a symmetry.
    pub fn distinct(&self, frontier: &Frontier) -> Result<u64> {
        if let Some((_, layer)) = &frontier.matrices {
            return Ok(layer.distinct);
        }
        match (frontier.tiles.get(), frontier.numbers.get(), &self.engine) {
            (_, Some(numbers), _) => Ok(numbers.kept),
            (Some(tiles), _, Some(engine)) => engine.distinct(tiles),
            _ => Err(formless()),
        }
    }

    /// Whether any step can be made from `frontier`.
    pub fn can_go_on(&self, frontier: &Frontier) -> Result<bool> {
        if let Some((matrices, layer)) = &frontier.matrices {
            return matrices.can_go_on(layer);
        }
        match (frontier.tiles.get(), frontier.numbers.get(), &self.engine) {
            (_, Some(numbers), _) => self.sparse.can_go_on(numbers),
            (Some(tiles), _, Some(engine)) => engine.can_go_on(tiles),
            _ => Err(formless()),
        }
    }

    /// The positions of `frontier` that are `wanted`, images included, by rising number.
    pub fn find(
        &self,
        frontier: &Frontier,
        wanted: impl Fn(Position) -> bool,
    ) -> Result<Vec<Position>> {
        let mut found = Vec::new();
        self.each(frontier, &mut |kept| {
            found
                .extend(self.group.iter().map(|s| s.position(kept)).filter(|&image| wanted(image)));
        })?;
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// Calls `visit` on at least one image of each position of `frontier`.
    fn each(&self, frontier: &Frontier, mut visit: &mut dyn FnMut(Position)) -> Result<()> {
        if let Some((matrices, layer)) = &frontier.matrices {
            let visit = |kept| {
                visit(kept);
                ControlFlow::Continue(())
            };
            return matrices.each(layer, visit).map(drop);
        }
        match (frontier.tiles.get(), frontier.numbers.get(), &self.engine) {
            (_, Some(numbers), _) => self.sparse.each(numbers, visit),
            (Some(tiles), _, Some(engine)) => tiles.entries().iter().try_for_each(|entry| {
                engine.positions(&tiles.hold(entry)?.tile())?.into_iter().for_each(&mut visit);
                Ok(())
            }),
            _ => Err(formless()),
        }
    }

    /// `frontier` as `matrices`, which are of this search.
    pub fn to_matrices(
        &self,
        frontier: Frontier,
        matrices: Arc<Matrices>,
        tick: Tick,
    ) -> Result<Frontier> {
        let (mut kept, pegs, growth) = (Vec::new(), frontier.pegs, frontier.growth);
        self.each(&frontier, &mut |position| kept.push(position))?;
        drop(frontier);
        let layer = matrices.layer_of(pegs, &kept, tick)?;
        Ok(Frontier::of_matrices(matrices, layer).grown(growth))
    }

    pub fn group(&self) -> &[Symmetry] {
        &self.group
    }
}

fn formless() -> Error {
    Error::internal("a layer is wanted in a form that its board cannot have")
}
