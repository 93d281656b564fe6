#include "client/cli/connection/targets.h"

#include <gmock/gmock.h>

namespace pegbox::client {
namespace {

using ::testing::ElementsAre;

TEST(Targets, AreSplitAtCommasUnlessTheSchemeOwnsThem) {
  EXPECT_THAT(SplitTargets("a:1, [::1]:2,dns:///b:3,"),
              ElementsAre("a:1", "[::1]:2", "dns:///b:3"));
  for (const char* whole : {"a:1", "ipv4:127.0.0.1:1,127.0.0.2:1", "unix:a,b", "unix:a b"}) {
    EXPECT_THAT(SplitTargets(whole), ElementsAre(whole));
  }
}

TEST(Targets, AreLoopbackOnlyIfEveryAddressIs) {
  for (const char* target : {"localhost:1", "dns:///[::1]:1", "ipv4:127.0.0.1:1,127.0.0.2:1"}) {
    EXPECT_TRUE(IsLoopback(target)) << target;
  }
  for (const char* target :
       {"127.example:1", "localhost.example:1", "ipv4:127.0.0.1:1,192.0.2.1:1"}) {
    EXPECT_FALSE(IsLoopback(target)) << target;
  }
}

}  // namespace
}  // namespace pegbox::client
