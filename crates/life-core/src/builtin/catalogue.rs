//! The entries. Cells and credits follow the Life Lexicon (Stephen Silver and others) and LifeWiki.

use super::Builtin;
use super::entry::Behaviour::*;

pub(super) const ALL: &[Builtin] = &[
    Builtin {
        name: "block",
        behaviour: StillLife,
        description: "Four cells in a square, and the commonest thing that Life leaves behind.",
        credit: "John Conway's group, 1970",
        rle: "2o$2o!",
    },
    Builtin {
        name: "beehive",
        behaviour: StillLife,
        description: "A ring of six cells, often found in groups of four.",
        credit: "John Conway's group, 1970",
        rle: "b2o$o2bo$b2o!",
    },
    Builtin {
        name: "loaf",
        behaviour: StillLife,
        description: "A ring of seven cells.",
        credit: "John Conway's group, 1970",
        rle: "b2o$o2bo$bobo$2bo!",
    },
    Builtin {
        name: "boat",
        behaviour: StillLife,
        description: "The one still life with five cells.",
        credit: "John Conway's group, 1970",
        rle: "2o$obo$bo!",
    },
    Builtin {
        name: "tub",
        behaviour: StillLife,
        description: "Four cells around an empty one.",
        credit: "John Conway's group, 1970",
        rle: "bo$obo$bo!",
    },
    Builtin {
        name: "pond",
        behaviour: StillLife,
        description: "A ring of eight cells.",
        credit: "John Conway's group, 1970",
        rle: "b2o$o2bo$o2bo$b2o!",
    },
    Builtin {
        name: "eater",
        behaviour: StillLife,
        description: "Swallows a glider and repairs itself.",
        credit: "Bill Gosper",
        rle: "2o$obo$2bo$2b2o!",
    },
    Builtin {
        name: "blinker",
        behaviour: Oscillator { period: 2 },
        description: "Three cells in a line that turns from flat to upright and back.",
        credit: "John Conway, 1970",
        rle: "3o!",
    },
    Builtin {
        name: "toad",
        behaviour: Oscillator { period: 2 },
        description: "Two offset rows that open and close.",
        credit: "Simon Norton, 1970",
        rle: "b3o$3o!",
    },
    Builtin {
        name: "beacon",
        behaviour: Oscillator { period: 2 },
        description: "Two blocks whose touching corners flash.",
        credit: "John Conway, 1970",
        rle: "2o$o$3bo$2b2o!",
    },
    Builtin {
        name: "clock",
        behaviour: Oscillator { period: 2 },
        description: "Six cells that seem to tick back and forth.",
        credit: "Simon Norton, 1970",
        rle: "2bo$obo$bobo$bo!",
    },
    Builtin {
        name: "pulsar",
        behaviour: Oscillator { period: 3 },
        description: "Large and symmetric, yet it often forms by chance.",
        credit: "John Conway",
        rle: "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$\
              2b3o3b3o!",
    },
    Builtin {
        name: "mold",
        behaviour: Oscillator { period: 4 },
        description: "A loaf with a flickering corner.",
        credit: "Achim Flammenkamp, 1988",
        rle: "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!",
    },
    Builtin {
        name: "octagon",
        behaviour: Oscillator { period: 5 },
        description: "A ring that breathes in and out.",
        credit: "Sol Goodman and Arthur Taber, 1971",
        rle: "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!",
    },
    Builtin {
        name: "figure-eight",
        behaviour: Oscillator { period: 8 },
        description: "Passes through two solid squares that meet at a corner.",
        credit: "Simon Norton, 1970",
        rle: "2o$2obo$4bo$bo$2bob2o$4b2o!",
    },
    Builtin {
        name: "koks-galaxy",
        behaviour: Oscillator { period: 8 },
        description: "Four arms that swirl like a spiral galaxy.",
        credit: "Jan Kok, 1971",
        rle: "2bo2bobo$2obob3o$bo6bo$2o5bo2$bo5b2o$o6bo$b3obob2o$bobo2bo!",
    },
    Builtin {
        name: "tumbler",
        behaviour: Oscillator { period: 14 },
        description: "Turns itself upside down, then back.",
        credit: "George Collins, 1970",
        rle: "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!",
    },
    Builtin {
        name: "pentadecathlon",
        behaviour: Oscillator { period: 15 },
        description: "What a row of ten cells becomes.",
        credit: "John Conway, 1970",
        rle: "2bo4bo$2ob4ob2o$2bo4bo!",
    },
    Builtin {
        name: "queen-bee-shuttle",
        behaviour: Oscillator { period: 30 },
        description: "A bee flies between two blocks, which clear its hives away.",
        credit: "Bill Gosper, 1970",
        rle: "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
    },
    Builtin {
        name: "twin-bees-shuttle",
        behaviour: Oscillator { period: 46 },
        description: "A mirrored pair that runs to and fro between blocks.",
        credit: "Bill Gosper, 1971",
        rle: "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!",
    },
    Builtin {
        name: "glider",
        behaviour: Spaceship { period: 4, dx: 1, dy: 1 },
        description: "Five cells that walk across the plane.",
        credit: "Richard K. Guy, 1970",
        rle: "bo$2bo$3o!",
    },
    Builtin {
        name: "lwss",
        behaviour: Spaceship { period: 4, dx: -2, dy: 0 },
        description: "The lightweight spaceship.",
        credit: "John Conway, 1970",
        rle: "bo2bo$o$o3bo$4o!",
    },
    Builtin {
        name: "mwss",
        behaviour: Spaceship { period: 4, dx: -2, dy: 0 },
        description: "The middleweight spaceship.",
        credit: "John Conway, 1970",
        rle: "3bo$bo3bo$o$o4bo$5o!",
    },
    Builtin {
        name: "hwss",
        behaviour: Spaceship { period: 4, dx: -2, dy: 0 },
        description: "The heavyweight spaceship.",
        credit: "John Conway, 1970",
        rle: "3b2o$bo4bo$o$o5bo$6o!",
    },
    Builtin {
        name: "dart",
        behaviour: Spaceship { period: 3, dx: 0, dy: -1 },
        description: "An arrowhead that flies point first.",
        credit: "David Bell, 1992",
        rle: "7bo$6bobo$5bo3bo$6b3o2$4b2o3b2o$2bo3bobo3bo$b2o3bobo3b2o$o5bobo5bo$bob2obobob2obo!",
    },
    Builtin {
        name: "spider",
        behaviour: Spaceship { period: 5, dx: 0, dy: -1 },
        description: "Wide and low, with legs that throw sparks.",
        credit: "David Bell, 1997",
        rle: "9bo7bo$3b2obobob2o3b2obobob2o$3obob3o9b3obob3o$o3bobo5bobo5bobo3bo$4b2o6bobo6b2o$b2o9bobo9\
              b2o$b2ob2o15b2ob2o$5bo15bo!",
    },
    Builtin {
        name: "canada-goose",
        behaviour: Spaceship { period: 4, dx: -1, dy: -1 },
        description: "A glider that tows a pair of wings.",
        credit: "Jason Summers, 1999",
        rle: "3o$o9b2o$bo6b3obo$3b2o2b2o$4bo$8bo$4b2o3bo$3bobob2o$3bobo2bob2o$2bo4b2o$2b2o$2b2o!",
    },
    Builtin {
        name: "weekender",
        behaviour: Spaceship { period: 7, dx: 0, dy: -2 },
        description: "Moves two cells in seven generations, hence the name.",
        credit: "David Eppstein, 2000",
        rle: "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!",
    },
    Builtin {
        name: "loafer",
        behaviour: Spaceship { period: 7, dx: -1, dy: 0 },
        description: "Ambles along, pushing a loaf.",
        credit: "Josh Ball, 2013",
        rle: "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!",
    },
    Builtin {
        name: "copperhead",
        behaviour: Spaceship { period: 10, dx: 0, dy: -1 },
        description: "Small and slow, and overlooked for 45 years.",
        credit: "zdr, 2016",
        rle: "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
    },
    Builtin {
        name: "sir-robin",
        behaviour: Spaceship { period: 6, dx: -1, dy: -2 },
        description: "Moves as a knight does in chess.",
        credit: "Adam P. Goucher and Tomas Rokicki, 2018",
        rle: "4b2o$4bo2bo$4bo3bo$6b3o$2b2o6b4o$2bob2o4b4o$bo4bo6b3o$2b4o4b2o3bo$o9b2o$bo3bo$6b3o2b2o2bo$\
              2b2o7bo4bo$13bob2o$10b2o6bo$11b2ob3obo$10b2o3bo2bo$10bobo2b2o$10bo2bobobo$10b3o6bo$11bobob\
              o3bo$14b2obobo$11bo6b3o2$11bo9bo$11bo3bo6bo$12bo5b5o$12b3o$16b2o$13b3o2bo$11bob3obo$10bo3b\
              o2bo$11bo4b2ob3o$13b4obo4b2o$13bob4o4b2o$19bo$20bo2b2o$20b2o$21b5o$25b2o$19b3o6bo$20bobo3b\
              obo$19bo3bo3bo$19bo3b2o$18bo6bob3o$19b2o3bo3b2o$20b4o2bo2bo$22b2o3bo$21bo$21b2obo$20bo$19b\
              5o$19bo4bo$18b3ob3o$18bob5o$18bo$20bo$16bo4b4o$20b4ob2o$17b3o4bo$24bobo$28bo$24bo2b2o$25b3\
              o$22b2o$21b3o5bo$24b2o2bobo$21bo2b3obobo$22b2obo2bo$24bobo2b2o$26b2o$22b3o4bo$22b3o4bo$23b\
              2o3b3o$24b2ob2o$25b2o$25bo2$24b2o$26bo!",
    },
    Builtin {
        name: "r-pentomino",
        behaviour: Methuselah { lifespan: 1103, population: 116 },
        description: "Five cells that boil for over a thousand generations.",
        credit: "John Conway's group, 1970",
        rle: "b2o$2o$bo!",
    },
    Builtin {
        name: "b-heptomino",
        behaviour: Methuselah { lifespan: 148, population: 28 },
        description: "A short burst that drives many puffers and circuits.",
        credit: "John Conway, 1970",
        rle: "ob2o$3o$bo!",
    },
    Builtin {
        name: "pi-heptomino",
        behaviour: Methuselah { lifespan: 173, population: 55 },
        description: "An arch that unfolds symmetrically.",
        credit: "John Conway, 1970",
        rle: "3o$obo$obo!",
    },
    Builtin {
        name: "diehard",
        behaviour: Methuselah { lifespan: 130, population: 0 },
        description: "Seven cells that struggle on, then leave nothing.",
        credit: "discoverer not recorded",
        rle: "6bo$2o$bo3b3o!",
    },
    Builtin {
        name: "acorn",
        behaviour: Methuselah { lifespan: 5206, population: 633 },
        description: "Seven cells that grow into a whole landscape.",
        credit: "Charles Corderman",
        rle: "bo$3bo$2o2b3o!",
    },
    Builtin {
        name: "rabbits",
        behaviour: Methuselah { lifespan: 17331, population: 1744 },
        description: "Nine cells that breed and breed.",
        credit: "Andrew Trevorrow, 1986",
        rle: "o3b3o$3o2bo$bo!",
    },
    Builtin {
        name: "lidka",
        behaviour: Methuselah { lifespan: 29055, population: 1625 },
        description: "Thirteen cells with a very long life.",
        credit: "Andrzej Okrasinski and David Bell, 2005",
        rle: "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!",
    },
    Builtin {
        name: "gosper-gun",
        behaviour: Gun { period: 30 },
        description: "The glider gun that proved that a pattern can grow for ever.",
        credit: "Bill Gosper, 1970",
        rle: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3\
              bo$12b2o!",
    },
    Builtin {
        name: "simkin-gun",
        behaviour: Gun { period: 120 },
        description: "A glider gun made of blocks and one moving spark of activity.",
        credit: "Michael Simkin, 2015",
        rle: "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o\
              $23bo!",
    },
    Builtin {
        name: "blinker-puffer",
        behaviour: Puffer { period: 8, dx: -4, dy: 0 },
        description: "Lays a neat line of blinkers.",
        credit: "Robert Wainwright, 1984",
        rle: "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!",
    },
    Builtin {
        name: "puffer-train",
        behaviour: Puffer { period: 140, dx: 0, dy: -70 },
        description: "Two spaceships escort an engine that pours out smoke.",
        credit: "Bill Gosper",
        rle: "b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!",
    },
    Builtin {
        name: "space-rake",
        behaviour: Puffer { period: 20, dx: 10, dy: 0 },
        description: "Fires gliders as it flies.",
        credit: "discoverer not recorded",
        rle: "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o\
              $11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!",
    },
    Builtin {
        name: "ten-cell-growth",
        behaviour: LinearGrowth,
        description: "The fewest cells that can grow for ever.",
        credit: "Paul Callahan, 1997",
        rle: "6bo$4bob2o$4bobo$4bo$2bo$obo!",
    },
    Builtin {
        name: "max",
        behaviour: QuadraticGrowth,
        description: "A spacefiller, which covers the plane in stripes.",
        credit: "Tim Coe",
        rle: "18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$4o5bobo4\
              bo3bob3o$o3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$bo2b2obo2bo2bo2b2o\
              bob2o3bo$o5b2o3bobobo3b2o5bo$o3b2obob2o2bo2bo2bob2o2bo$4o5bobobobobobo$10b2obo2bo2bob2o2bo\
              $13bo5b2o5bo$b2o9b2ob3obob2o3bo$2b3obo3bo4bobo5b4o$2b2o3bobo4bo$2b2obobobobo4bo$5bobo2bobo\
              3bo$4b2obo2b3o2bo$6b2o4b3o$7b3o$8bo!",
    },
    Builtin {
        name: "replicator",
        behaviour: Replicator { period: 12 },
        description: "Copies itself again and again, under the rule HighLife.",
        credit: "Nathan Thompson",
        rle: "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!",
    },
];
