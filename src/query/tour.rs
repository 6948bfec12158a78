use crate::answer::{Cause, Path, check_ends, check_start};
use crate::engine::{UNREACHED, Walker};
use crate::grid::{Board, Pos};
use crate::plan::PlanError;
use crate::plan::held_karp::{Distances, MAX_STOPS, PLACES};
use crate::query::Searcher;
use crate::rules::Rules;

impl Searcher {
    /// The most stops that a [`tour`](Searcher::tour) can take.
    pub const MAX_STOPS: usize = MAX_STOPS;

    /// A cheapest walk from `from` through all `stops` in any order, and then to `end`
    /// if there is one.
    ///
    /// Pass `Some(from)` for a round trip. Stops may repeat or lie under the start.
    /// The walk has a leg for each stop, in the order taken, and one for the end.
    ///
    /// It takes about one field's time for each stop, or less. Ordering `n` stops takes time
    /// 2<sup>n</sup>n², and 2<sup>n</sup>n words: 8 MB for 16 and 170 MB for 20.
    ///
    /// ```
    /// use gridwalk::{Grid, Moves, Picture, Pos, Searcher};
    ///
    /// let grid = Grid::with_walls("o.@...o.o", "#")?;
    /// let mut searcher = Searcher::new();
    /// let walk = searcher.tour(&grid, Moves::Four, Pos::new(2, 0), &grid.find_all('o'), None)?;
    /// assert_eq!(Picture::new(&grid).path(walk).to_string(), "1→S→→→2→E");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_STOPS`](Searcher::MAX_STOPS), or no walk takes
    /// them all. A stop that the start cannot reach is named with its index as the
    /// leg. Otherwise the error names the leg at which one order fails.
    pub fn tour<F>(
        &mut self,
        map: &(impl AsRef<Board> + ?Sized),
        rules: impl Into<Rules<F>>,
        from: Pos,
        stops: &[Pos],
        end: Option<Pos>,
    ) -> Result<&Path, PlanError>
    where
        F: Fn(Pos, Pos) -> Option<u32>,
    {
        self.walk_tour(&Walker::new(map.as_ref(), &rules.into()), from, stops, end)
    }

    fn walk_tour(
        &mut self,
        walker: &Walker<'_>,
        from: Pos,
        stops: &[Pos],
        end: Option<Pos>,
    ) -> Result<&Path, PlanError> {
        let (board, count) = (walker.board, stops.len());
        if count > Searcher::MAX_STOPS {
            return Err(PlanError::TooManyStops(count));
        }
        let mut places = [end.unwrap_or(from); PLACES];
        places[..count].copy_from_slice(stops);
        let places = &mut places[..count + usize::from(end.is_some())];
        check_start(board, from, places)?;
        for (leg, &to) in places.iter().enumerate() {
            check_ends(board, from, to).map_err(|cause| cause.on_leg(leg, from, to))?;
        }

        let distances = self.distances(walker, from, places, count)?;
        let order = distances.best_order(count, &mut self.errands.orders);
        for (place, stop) in places.iter_mut().zip(&order[..count]) {
            *place = stops[*stop];
        }
        Ok(self.walk_route(walker, from, places)?)
    }

    fn distances(
        &mut self,
        walker: &Walker<'_>,
        from: Pos,
        places: &[Pos],
        stops: usize,
    ) -> Result<Distances, PlanError> {
        // With no end, the column after the stops stays 0: the walk may end anywhere.
        let (mut from_start, mut between) = ([0; PLACES], [[0; PLACES]; PLACES]);
        self.engines
            .costs_to(&mut self.goals, walker, from, places, &mut from_start);
        if let Some(leg) = from_start.iter().position(|&cost| cost == UNREACHED) {
            let cause = self.engines.reach(walker, from, places[leg], None).err();
            return Err(cause
                .unwrap_or(Cause::NoPath)
                .on_leg(leg, from, places[leg])
                .into());
        }
        for stop in 0..stops {
            let known = if walker.is_symmetric() { stop + 1 } else { 0 };
            let mut row: [u64; PLACES] = std::array::from_fn(|other| between[other][stop]);
            self.engines.costs_to(
                &mut self.goals,
                walker,
                places[stop],
                &places[known..],
                &mut row[known..],
            );
            between[stop] = row;
        }
        Ok(Distances {
            from_start,
            between,
        })
    }
}
