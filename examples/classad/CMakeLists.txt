cmake_minimum_required(VERSION 3.16)
project(MatchingSlots LANGUAGES CXX)

find_package(Parley 0.1 REQUIRED)

add_executable(matching-slots main.cpp)
target_link_libraries(matching-slots PRIVATE Parley::classad)
