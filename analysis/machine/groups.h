#pragma once

#include "analysis/memory/state.h"

#include <algorithm>

namespace cutidy::analysis {

/// Groups the paths by `keyOf`, calls `run` on each group, and puts the surviving paths back in
/// `states`.
template <class KeyOf, class Run>
void forEachGroup(States &states, KeyOf keyOf, Run run) {
  std::vector<std::pair<decltype(keyOf(states.front())), States>> groups;
  for (State &state : states) {
    const auto key = keyOf(state);
    auto group =
        std::ranges::find_if(groups, [&](const auto &entry) { return entry.first == key; });
    if (group == groups.end())
      group = groups.emplace(group, key, States());
    group->second.push_back(std::move(state));
  }
  states.clear();
  for (auto &[key, group] : groups) {
    run(key, group);
    std::ranges::move(group, std::back_inserter(states));
  }
}

} // namespace cutidy::analysis
