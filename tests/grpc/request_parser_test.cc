// The parser on kinds of field that the contract does not have yet.
#include "server/api/request_parser.h"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include "tests/engine/outcomes.h"

namespace pegbox::api {
namespace {

namespace protobuf = google::protobuf;

constexpr const char* kContract = R"(
  name: "future.proto" syntax: "proto3"
  enum_type { name: "Kind" value { name: "NONE" number: 0 } value { name: "ONE" number: 1 } }
  message_type {
    name: "Item"
    field { name: "chance" number: 16 type: TYPE_FLOAT }
    field { name: "kinds" number: 2000 type: TYPE_ENUM type_name: "Kind" label: LABEL_REPEATED }
  }
  message_type {
    name: "Request"
    field { name: "one" number: 1 type: TYPE_MESSAGE type_name: "Item" }
    field { name: "items" number: 17 type: TYPE_MESSAGE type_name: "Item" label: LABEL_REPEATED }
  })";

class RequestParserTest : public ::testing::Test {
 protected:
  RequestParserTest() {
    protobuf::FileDescriptorProto file;
    EXPECT_TRUE(protobuf::TextFormat::ParseFromString(kContract, &file));
    prototype_ = factory_.GetPrototype(pool_.BuildFile(file)->FindMessageTypeByName("Request"));
  }

  std::string BytesOf(const std::string& text, int times = 1) const {
    const std::unique_ptr<protobuf::Message> request(prototype_->New());
    EXPECT_TRUE(protobuf::TextFormat::ParseFromString(text, request.get())) << text;
    std::string bytes;
    while (times-- > 0) bytes += request->SerializeAsString();
    return bytes;
  }

  std::string ParsedAndWritten(const std::string& bytes) const {
    const std::unique_ptr<protobuf::Message> request(prototype_->New());
    RequestParser(*prototype_).Parse(bytes, *request);
    return request->SerializeAsString();
  }

  void ExpectRefusal(const std::string& bytes, const std::string& message) const {
    EXPECT_THAT([&] { ParsedAndWritten(bytes); }, FailsWith(ErrorCode::kInvalidArgument, message));
  }

 private:
  protobuf::DescriptorPool pool_;
  protobuf::DynamicMessageFactory factory_;
  const protobuf::Message* prototype_;
};

TEST_F(RequestParserTest, ReadsHighNumbersFloatsAndPackedEnums) {
  for (const int times : {1, 20'000}) {
    const std::string bytes = BytesOf("items { chance: 0.25 kinds: [ONE, NONE, ONE] }", times);
    EXPECT_EQ(ParsedAndWritten(bytes), bytes);
  }
}

TEST_F(RequestParserTest, FindsAnUnknownValueInAPackedEnumOfAnyPiece) {
  ExpectRefusal(BytesOf("one { kinds: [1, 7] }"), "one.kinds[1]: unknown enum value 7");
  const std::string many = BytesOf("items { chance: 1 }", 20'000);
  ExpectRefusal(many + BytesOf("items { kinds: 9 }") + many, "items[20000].kinds[0]: unknown enum");
  ExpectRefusal(BytesOf("one {}") + many + BytesOf("one { kinds: 9 }"), "one.kinds[0]: unknown");
}

TEST_F(RequestParserTest, CapsTheElementsOfAllListsTogether) {
  const std::string item = "items { kinds: [1, 1, 1, 1, 1, 1, 1, 1, 1] }";
  EXPECT_NO_THROW(ParsedAndWritten(BytesOf(item, 25'000)));
  ExpectRefusal(BytesOf(item, 25'001), "over 250000 elements");
}

}  // namespace
}  // namespace pegbox::api
