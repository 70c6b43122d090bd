//! Each picture is described once, as a `Drawing` of discs, paths and text. `svg` writes that out as a
//! document, and `raster` paints it as pixels.

mod animation;
mod cards;
mod chart;
mod diagram;
mod drawing;
mod levels;
mod palette;
mod picture;
mod raster;
mod sheet;
mod svg;

pub use animation::animation;
pub use chart::chart;
pub use levels::level_sheet;
pub use picture::Picture;
pub use sheet::sheet;
