// Runs one of lifelib's engines as a whole process, for the race. The compiler is given RULE, in quotes.
// Usage: lifelib hashlife|streams|tiles FILE GENERATIONS MEGABYTES. Prints the population modulo MODULUS.
#include "pattern2.h"
#include "streamlife.h"
#include "upattern.h"

#include <fstream>
#include <iostream>
#include <string>

// lifelib counts modulo a 32-bit prime. This is the one that it uses itself.
const uint32_t MODULUS = (1 << 30) + 3;

static std::string rle_body(const std::string &path) {
    std::ifstream file(path);
    std::string body, line;
    while (std::getline(file, line)) {
        if (line[0] != '#' && line[0] != 'x') body += line;
    }
    return body;
}

int main(int count, char **arguments) {
    if (count != 5) return 2;
    const std::string engine = arguments[1], path = arguments[2];
    const uint64_t generations = std::stoull(arguments[3]);
    if (engine == "tiles") {
        apg::upattern<apg::VTile28, 28> universe;
        universe.insertPattern(rle_body(path));
        universe.advance(0, 0, generations);
        std::cout << universe.totalPopulation() << std::endl;
        _Exit(0);
    }
    const uint64_t megabytes = std::stoull(arguments[4]);
    apg::lifetree_abstract<uint32_t> *tree;
    if (engine == "streams") {
        tree = new apg::streamtree<uint32_t, 1>(megabytes);
    } else {
        tree = new apg::lifetree<uint32_t, 1>(megabytes);
    }
    const bool is_macrocell = path.substr(path.size() - 3) == ".mc";
    apg::pattern start = is_macrocell ? apg::pattern(tree, path) : apg::pattern(tree, rle_body(path), RULE);
    std::cout << start[static_cast<int64_t>(generations)].popcount(MODULUS) << std::endl;
    _Exit(0);
}
