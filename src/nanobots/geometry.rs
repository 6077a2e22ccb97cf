//! Positions, displacements and boxes.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Voxel {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

/// The offsets of the six voxels that share a face with a voxel, downward first.
pub const FACES: [Offset; 6] = [
    Offset::new(0, -1, 0),
    Offset::new(-1, 0, 0),
    Offset::new(1, 0, 0),
    Offset::new(0, 0, -1),
    Offset::new(0, 0, 1),
    Offset::new(0, 1, 0),
];

/// The offsets of the 18 voxels that a bot can reach, highest first.
pub const NEAR: [Offset; 18] = {
    let mut near = [Offset::ZERO; 18];
    let (mut code, mut count) = (0, 0);
    while code < 27 {
        let (y, x, z): (i32, i32, i32) = (1 - code / 9, code / 3 % 3 - 1, code % 3 - 1);
        if matches!(x.abs() + y.abs() + z.abs(), 1 | 2) {
            near[count] = Offset::new(x, y, z);
            count += 1;
        }
        code += 1;
    }
    near
};

impl Voxel {
    pub const ORIGIN: Self = Self::new(0, 0, 0);

    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    #[inline]
    pub fn is_in_cube(self, resolution: i32) -> bool {
        // A negative coordinate wraps to a huge one.
        (self.x as u32).max(self.y as u32).max(self.z as u32) < resolution as u32
    }

    /// The coordinates of its bin, when space is cut into cubes of this side.
    #[inline]
    pub fn bin(self, side: i32) -> Self {
        Self::new(self.x / side, self.y / side, self.z / side)
    }

    fn zip(self, other: Self, pick: impl Fn(i32, i32) -> i32) -> Self {
        Self::new(pick(self.x, other.x), pick(self.y, other.y), pick(self.z, other.z))
    }
}

impl Offset {
    pub const ZERO: Self = Self::new(0, 0, 0);
    pub const DOWN: Self = Self::new(0, -1, 0);

    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The Manhattan length.
    pub fn length(self) -> i32 {
        self.x.abs() + self.y.abs() + self.z.abs()
    }

    pub fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum(), self.z.signum())
    }
}

impl From<[i32; 3]> for Voxel {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Voxel> for [i32; 3] {
    fn from(Voxel { x, y, z }: Voxel) -> Self {
        [x, y, z]
    }
}

impl Add<Offset> for Voxel {
    type Output = Self;

    fn add(self, offset: Offset) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y, self.z + offset.z)
    }
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Mul<i32> for Offset {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Sub for Voxel {
    type Output = Offset;

    fn sub(self, other: Self) -> Offset {
        Offset::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

/// A box of voxels. Both corners are inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region {
    pub min: Voxel,
    pub max: Voxel,
}

impl Region {
    pub fn between(a: Voxel, b: Voxel) -> Self {
        Self { min: a.zip(b, i32::min), max: a.zip(b, i32::max) }
    }

    pub fn at(voxel: Voxel) -> Self {
        Self { min: voxel, max: voxel }
    }

    /// 0 for a voxel, 1 for a line, 2 for a plane and 3 for a box.
    pub fn dimension(self) -> u32 {
        (self.max - self.min).signum().length().unsigned_abs()
    }

    #[inline]
    pub fn contains(self, Voxel { x, y, z }: Voxel) -> bool {
        let Self { min, max } = self;
        (min.x..=max.x).contains(&x) && (min.y..=max.y).contains(&y) && (min.z..=max.z).contains(&z)
    }

    pub fn volume(self) -> u32 {
        let size = self.max - self.min;
        ((size.x + 1) * (size.y + 1) * (size.z + 1)) as u32
    }

    /// Each corner once: 1, 2, 4 or 8 of them.
    #[inline]
    pub fn corners(self) -> impl Iterator<Item = Voxel> + Clone {
        let Self { min, max } = self;
        let flat = u8::from(min.x == max.x) | u8::from(min.y == max.y) << 1 | u8::from(min.z == max.z) << 2;
        (0..8).filter(move |code| code & flat == 0).map(move |code| {
            let end = |bit: u8| if code & bit == 0 { min } else { max };
            Voxel::new(end(1).x, end(2).y, end(4).z)
        })
    }

    /// The outermost slice on the side that the unit offset `direction` points to.
    pub fn face(self, direction: Offset) -> Self {
        let Self { min, max } = self;
        let ends = |direction: i32, low: i32, high: i32| {
            (if direction > 0 { high } else { low }, if direction < 0 { low } else { high })
        };
        let (x, y, z) =
            (ends(direction.x, min.x, max.x), ends(direction.y, min.y, max.y), ends(direction.z, min.z, max.z));
        Self { min: Voxel::new(x.0, y.0, z.0), max: Voxel::new(x.1, y.1, z.1) }
    }

    /// Splits into a slab of this `depth` on the side that `direction` points to, and the rest. Returns `None` if
    /// either would be empty.
    pub fn cut(self, direction: Offset, depth: i32) -> Option<[Self; 2]> {
        let (near, far) = (self.face(direction), self.face(direction * -1));
        let sunk = |by: i32| Self { min: near.min + direction * -by, max: near.max + direction * -by };
        (depth > 0 && self.contains(sunk(depth).min)).then(|| [near.hull(sunk(depth - 1)), far.hull(sunk(depth))])
    }

    /// Splits across the longest side, the upper half first. A single voxel is returned twice.
    pub fn halves(self) -> [Self; 2] {
        let Offset { x, y, z } = self.max - self.min;
        let longest = x.max(y).max(z);
        let direction = if longest == y {
            Offset::new(0, 1, 0)
        } else {
            Offset::new(i32::from(longest == x), 0, i32::from(longest != x))
        };
        self.cut(direction, (longest + 1) / 2).unwrap_or([self; 2])
    }

    /// The Manhattan distance between their nearest voxels: 1 if they share a face, and 0 if they overlap.
    #[inline]
    pub fn gap(self, other: Self) -> i32 {
        let (ahead, behind) = (self.min - other.max, other.min - self.max);
        ahead.x.max(behind.x).max(0) + ahead.y.max(behind.y).max(0) + ahead.z.max(behind.z).max(0)
    }

    /// The region's voxel that is nearest to `voxel`.
    pub fn nearest(self, voxel: Voxel) -> Voxel {
        voxel.zip(self.min, i32::max).zip(self.max, i32::min)
    }

    /// The slice just outside the face that `direction` points to.
    pub fn beyond(self, direction: Offset) -> Self {
        let Self { min, max } = self.face(direction);
        Self { min: min + direction, max: max + direction }
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.zip(other.min, i32::max), self.max.zip(other.max, i32::min));
        (min.x <= max.x && min.y <= max.y && min.z <= max.z).then_some(Self { min, max })
    }

    /// The smallest region that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { min: self.min.zip(other.min, i32::min), max: self.max.zip(other.max, i32::max) }
    }

    pub fn voxels(self) -> impl Iterator<Item = Voxel> {
        let Self { min, max } = self;
        (min.y..=max.y)
            .flat_map(move |y| (min.x..=max.x).flat_map(move |x| (min.z..=max.z).map(move |z| Voxel::new(x, y, z))))
    }
}

impl fmt::Display for Voxel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.x, self.y, self.z)
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{},{},{}>", self.x, self.y, self.z)
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.min, self.max)
    }
}
