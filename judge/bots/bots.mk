NEEDS_build += libtomlplusplus-dev:toml++/toml.h
NEEDS_test += cmake:cmake cargo:cargo default-jdk-headless:javac nodejs:node
