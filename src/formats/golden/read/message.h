#pragma once

#include <google/protobuf/descriptor.pb.h>

#include "formats/golden/golden.h"
#include "formats/shared/text_proto.h"

// Protobuf messages in goldens, in both the ways they have been recorded.
namespace gitapi::formats::golden {

Namespace read_message(const google::protobuf::DescriptorProto& message, const Places& places);

bool is_class_style_message(const Namespace& golden);

// Keeps the fields, enum values and nested types, and drops what protoc gives every class.
void convert_class_style_message(Namespace& golden);

}  // namespace gitapi::formats::golden
