// What the templates read.
#pragma once

#include <kainjow/mustache.hpp>

#include "site/anchors.hpp"

namespace labrun {

using Fields = kainjow::mustache::object;
using List = kainjow::mustache::list;

// Each element of a range as the fields that a template reads.
template <typename Range, typename ToFields>
List list_of(const Range& range, ToFields to_fields) {
  List list;
  for (const auto& element : range) list.emplace_back(to_fields(element));
  return list;
}

inline Fields anchor_fields(const Anchor& anchor) {
  return {{"title", anchor.title}, {"anchor", anchor.id}};
}

}  // namespace labrun
