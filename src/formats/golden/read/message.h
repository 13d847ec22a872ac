#pragma once

#include <google/protobuf/descriptor.pb.h>

#include "formats/python/golden.h"
#include "formats/shared/text_proto.h"

// Protobuf messages in goldens, in both the ways they have been recorded.
namespace gitapi::formats::python {

Golden read_message(const google::protobuf::DescriptorProto& message, const Places& places);

bool is_class_style_message(const Golden& golden);

// Keeps the fields, enum values and nested types, and drops what protoc gives every class.
void convert_class_style_message(Golden& golden);

}  // namespace gitapi::formats::python
