//! Pictures, as text and as SVG.

use gridwalk::{Board, Glyph, Grid, Moves, Picture, Rules, Searcher, bfs_path};

use crate::support::{maps, rng::Rng};
use crate::{at, map};

#[test]
fn text_shows_stops_over_path_over_field_over_tiles() {
    let (grid, mut searcher) = (map("....*./.*..*./....*X"), Searcher::new());
    let walk = searcher
        .route(
            &grid,
            Moves::Eight,
            at(0, 0),
            &[at(2, 0), at(3, 1), at(3, 2)],
        )
        .unwrap()
        .clone();
    let field = searcher.field_from(&grid, Rules::new(Moves::Four).limit(3), &[at(0, 0)]);
    let picture = Picture::with_tiles(&grid).field(field).path(&walk);
    assert_eq!(picture.to_string(), "S→13*.\n1*32*.\n23.E*X");
    assert_eq!(picture.svg().matches("<circle").count(), 4);
}

#[test]
fn long_tiles_stay_in_columns() {
    let grid = Grid::from_fn(2, 2, |pos| [5, 120][pos.x ^ pos.y]);
    assert_eq!(Picture::with_tiles(&grid).to_string(), "  5 120\n120   5");
}

#[test]
fn tiles_stay_text() {
    let grid = Grid::from_fn(4, 1, |pos| {
        Glyph::new(['<', '&', '>', '\u{1b}'][pos.x], pos.x > 0)
    });
    let picture = Picture::with_tiles(&grid);
    assert_eq!(picture.to_string(), "<&>\u{fffd}");
    for text in ["&lt;", "&amp;", "&gt;", "\u{fffd}"] {
        assert!(picture.svg().contains(&format!(">{text}</text>")));
    }
}

#[test]
fn svg_strokes_cover_just_the_walls() {
    let board = maps::scattered(37, 11, 40, &mut Rng(50));
    let svg = Picture::new(&board).svg();
    let data = svg
        .split(" d=\"")
        .nth(1)
        .and_then(|rest| rest.split('"').next())
        .unwrap();
    let (mut drawn, mut pen) = (Board::from_fn(37, 11, |_| true), (0, 0));
    for stroke in data.split('m').skip(1) {
        let numbers: Vec<i32> = stroke
            .split([' ', 'h'])
            .map(|number| number.parse().unwrap())
            .collect();
        pen = (pen.0 + numbers[0] + numbers[2], pen.1 + numbers[1]);
        (pen.0 - numbers[2]..pen.0).for_each(|x| drawn.set(at(x as usize, pen.1 as usize), false));
    }
    assert_eq!(drawn, board);
}

#[test]
fn a_large_map_makes_a_small_svg() {
    let (mut rng, mut searcher) = (Rng(51), Searcher::new());
    for (board, most) in [
        (maps::rooms(512, 64, &mut rng), 100_000),
        (maps::maze(512, 512, &mut rng), 700_000),
    ] {
        let path = bfs_path(&board, at(2, 2), at(510, 510)).unwrap();
        let field = searcher.field_from(&board, Moves::Four, &[at(2, 2)]);
        assert!(Picture::new(&board).path(&path).field(field).svg().len() < most);
    }
}

#[test]
fn a_result_from_another_map_is_clipped() {
    let (large, mut searcher) = (map("..../...."), Searcher::new());
    let path = bfs_path(&large, at(0, 0), at(3, 0)).unwrap();
    let field = searcher.field_from(&large, Moves::Four, &[at(0, 0)]);
    for (board, text) in [
        (Board::from_fn(2, 3, |_| true), "S→\n12\n.."),
        (Board::from_fn(0, 0, |_| true), ""),
    ] {
        let picture = Picture::new(&board).path(&path).field(field);
        assert_eq!(picture.to_string(), text);
        assert!(picture.svg().ends_with("</svg>\n"));
    }
}

/// The numbers in the first attribute of this name.
fn numbers(svg: &str, attribute: &str) -> Vec<f64> {
    let value = svg
        .split(attribute)
        .nth(1)
        .and_then(|rest| rest.split(['"', ')']).next());
    value
        .unwrap()
        .split(' ')
        .map(|number| number.parse().unwrap())
        .collect()
}

#[test]
fn badges_in_the_corners_lie_within_the_picture() {
    for side in [1, 3, 500] {
        let board = Board::from_fn(side, side, |_| true);
        let path = bfs_path(&board, at(0, 0), at(side - 1, side - 1)).unwrap();
        let svg = Picture::new(&board).path(&path).svg();
        let view = numbers(&svg, "viewBox=\"");
        let badges = Vec::from_iter(svg.lines().filter(|line| line.contains("<circle")));
        assert!(!badges.is_empty());
        for badge in badges {
            let (centre, radius) = (
                numbers(badge, "translate("),
                0.48 * numbers(badge, "scale(")[0],
            );
            assert!(
                (0..2).all(|axis| view[axis] <= centre[axis] - radius
                    && centre[axis] + radius <= view[axis] + view[axis + 2]),
                "{svg}"
            );
        }
    }
}

#[test]
fn an_empty_map_has_a_size() {
    for (width, height) in [(0, 0), (0, 5), (5, 0)] {
        let svg = Picture::new(&Board::from_fn(width, height, |_| true)).svg();
        assert!(numbers(&svg, " width=\"")[0] > 0.0 && numbers(&svg, " height=\"")[0] > 0.0);
    }
}

#[test]
fn a_long_tile_shrinks_to_fit_its_cell() {
    let svg = Picture::with_tiles(&Grid::from_fn(1, 1, |_| 123_456)).svg();
    let text = svg.lines().find(|line| line.contains(">123456<")).unwrap();
    // A monospace letter is about 0.6 times as wide as its size.
    assert!(6.0 * 0.6 * numbers(text, "font-size=\"")[0] < 1.0);
}

#[test]
fn terrain_is_shaded_where_costs_differ() {
    let strokes = |costs: [u32; 3]| {
        Picture::new(&Board::from_costs(3, 1, |pos| Some(costs[pos.x])))
            .svg()
            .matches("<path")
            .count()
    };
    assert_eq!(
        [[4, 4, 4], [1, 9, 9], [1, 2, u32::MAX]].map(strokes),
        [0, 1, 2]
    );
}

#[test]
fn a_line_joins_cells_that_are_not_neighbours() {
    let (board, mut searcher) = (
        Board::from_fn(4, 3, |pos| pos.x == 0 || pos.y == 2),
        Searcher::new(),
    );
    let hops = Picture::new(&board).line(&[at(0, 0), at(0, 0), at(9, 9), at(3, 2)]);
    assert!(hops.to_string() == "S###\n.###\n...E" && hops.svg().contains("d=\"M0 0l3 2\""));
    let path = searcher
        .path(
            &board,
            Rules::new(Moves::Four).straight(),
            at(0, 0),
            at(3, 2),
        )
        .unwrap();
    let picture = Picture::new(&board)
        .path(path)
        .line(&Vec::from_iter(path.waypoints()));
    assert_eq!(picture.to_string(), "S###\n↓###\no→→E");
}

#[test]
fn no_attribute_is_too_long_for_an_xml_reader() {
    let board = Board::from_fn(512, 512, |_| true);
    let mut searcher = Searcher::new();
    let field = searcher.field_from(&board, Moves::HexRows, &[]);
    let zigzag = Vec::from_iter((0..2_000_000).map(|step| at(step % 2, step % 3)));
    let svg = Picture::new(&board).field(field).line(&zigzag).svg();
    assert!(svg.len() > 20 << 20 && svg.split('"').all(|value| value.len() < 1 << 15));
}
