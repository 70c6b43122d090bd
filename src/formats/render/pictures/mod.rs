//! Each picture is described once, as a `Drawing` of discs, paths and text. `svg` writes that out as a
//! document, and `raster` paints it as pixels.

mod animation;
mod cards;
mod chart;
mod diagram;
mod drawing;
mod figure;
mod levels;
mod palette;
mod picture;
mod raster;
mod sheet;
mod svg;

pub use chart::{Scale, chart};
pub use figure::Figure;
pub use levels::level_sheet;
pub use picture::Picture;
