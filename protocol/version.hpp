#pragma once

namespace vmakni {

/// "0.1.0 (commit)". The build, or the bundler, supplies the definition.
const char* version();

}  // namespace vmakni
