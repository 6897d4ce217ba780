#pragma once

#include <filesystem>
#include <memory>

#include "program/layout.hpp"
#include "program/node.hpp"

namespace oxide::mir {

/// A `mir` artifact. Every Node, Layout and string that it hands out lives as long as it does.
class Program {
 public:
  explicit Program(const std::filesystem::path& path);

  Node root() const { return Node(*json_); }
  const Layout& layout(Node index) const { return layouts_.at(index.number()); }
  Node function(Node index) const { return root()["functions"].at(index.number()); }
  Node allocation(Node index) const { return root()["allocations"].at(index.number()); }

 private:
  std::shared_ptr<const boost::json::value> json_;
  std::vector<Layout> layouts_;
};

}  // namespace oxide::mir
