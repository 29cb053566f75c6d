// What the engine takes from the compiled parts of {fmt} and Highway, for a build that has only
// their headers. The emulated processor has every target that is compiled.
#include <fmt/format-inl.h>
#include <hwy/targets.h>

#include <cstdlib>

template FMT_API auto fmt::detail::dragonbox::to_decimal(float) noexcept -> decimal_fp<float>;
template FMT_API auto fmt::detail::dragonbox::to_decimal(double) noexcept -> decimal_fp<double>;
template FMT_API auto fmt::detail::thousands_sep_impl(locale_ref) -> thousands_sep_result<char>;
template FMT_API auto fmt::detail::decimal_point_impl(locale_ref) -> char;

namespace hwy {

int64_t SupportedTargets() {
    return ~int64_t{0};
}

ChosenTarget& GetChosenTarget() {
    static ChosenTarget chosen;
    return chosen;
}

void Abort(const char*, int, const char*, ...) {
    std::abort();
}

}  // namespace hwy
