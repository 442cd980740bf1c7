#ifndef SMELT_TESTS_WORDS_HPP
#define SMELT_TESTS_WORDS_HPP

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

inline std::vector<uint32_t> read_words(const std::string &path) {
    std::vector<uint32_t> words;
    std::ifstream file(path, std::ios::binary);
    for (uint32_t word; file.read(reinterpret_cast<char *>(&word), sizeof word);)
        words.push_back(word);
    return words;
}

#endif
