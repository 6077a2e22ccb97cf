//! The table of planners. To add one, write a module that implements `Strategy` and add a row here.

use std::fmt;
use std::str::FromStr;

/// Defines [`Planner`] from the table. Constructors go into a `match` rather than into [`ROWS`], so that looking up a
/// name does not link any planner's code.
macro_rules! planners {
    ($($variant:ident { name: $name:literal, is_anytime: $anytime:literal, crew: $crew:ident, new: $new:path })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Planner {
            $($variant,)*
        }

        /// In the order of [`Planner`]'s variants.
        const ROWS: &[Row] = &[
            $(Row { planner: Planner::$variant, name: $name, is_anytime: $anytime, crew: Crew::$crew },)*
        ];

        #[cfg(any(not(target_arch = "wasm32"), feature = "solver"))]
        impl Planner {
            pub(super) fn strategy<'a>(
                self,
                problem: &'a crate::nanobots::Problem,
                options: super::PlanOptions,
            ) -> Box<dyn super::search::Strategy + 'a> {
                match self {
                    $(Self::$variant => Box::new($new(problem, options)),)*
                }
            }
        }
    };
}

planners! {
    Sweep { name: "sweep", is_anytime: false, crew: AtMost, new: super::sweep::Sweep::new }
    Worms { name: "worms", is_anytime: false, crew: Exactly, new: super::worms::Worms::new }
    Pillars { name: "pillars", is_anytime: true, crew: AtMost, new: super::best::Best::pillars }
    Best { name: "best", is_anytime: true, crew: AtMost, new: super::best::Best::new }
}

struct Row {
    planner: Planner,
    name: &'static str,
    is_anytime: bool,
    crew: Crew,
}

/// What the `crew` option means to a planner.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Crew {
    /// It lowers the problem's limit on bots.
    AtMost,
    /// The planner reads it, and the problem keeps its limit. Worms still predicts the energy of larger crews.
    Exactly,
}

impl Planner {
    /// Whether it can keep improving its first plan.
    pub fn is_anytime(self) -> bool {
        self.row().is_anytime
    }

    pub(super) fn crew_is_a_limit(self) -> bool {
        self.row().crew == Crew::AtMost
    }

    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }
}

impl fmt::Display for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.row().name)
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no planner called \"{0}\"; the planners are: {names}", names = names())]
pub struct UnknownPlanner(String);

fn names() -> String {
    ROWS.iter().map(|row| row.name).collect::<Vec<_>>().join(", ")
}

impl FromStr for Planner {
    type Err = UnknownPlanner;

    fn from_str(text: &str) -> Result<Self, UnknownPlanner> {
        let found = ROWS.iter().find(|row| row.name.eq_ignore_ascii_case(text.trim()));
        found.map(|row| row.planner).ok_or_else(|| UnknownPlanner(text.to_owned()))
    }
}
