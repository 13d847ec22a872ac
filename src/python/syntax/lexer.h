#pragma once

#include <cstdint>
#include <string_view>

#include "python/syntax/cursor.h"

namespace gitapi::python::syntax {

// Words that some version of Python allows as names, such as `async` and `match`, are names here.
// clang-format off
enum class Tok : std::uint8_t {
  kEnd, kNewline, kName, kNumber, kString,
  kOpenRound, kCloseRound, kOpenSquare, kCloseSquare, kOpenCurly, kCloseCurly,
  kComma, kColon, kSemicolon, kDot, kEllipsis, kArrow, kAssign, kAugmented, kWalrus, kBacktick,
  kComparison, kBar, kCaret, kAmpersand, kShift, kSign, kStar, kDivision, kAt, kTilde, kPower,
  kAnd, kAs, kAssert, kBreak, kClass, kContinue, kDef, kDel, kElif, kElse, kExcept, kFinally, kFor, kFrom,
  kGlobal, kIf, kImport, kIn, kIs, kLambda, kNot, kOr, kPass, kRaise, kReturn, kTry, kWhile, kWith, kYield,
};
// clang-format on

struct Token {
  Tok kind = Tok::kEnd;
  bool is_ascii = true;  // of a name
  int line = 1;
  int indent = -1;  // of the first token of a logical line, and otherwise -1
  std::string_view text;
};

// It keeps no stack of indentations, so a copy is a cheap way to look ahead.
class Lexer {
 public:
  enum class Start { kLine, kWithinLine, kInBrackets };
  Lexer(Cursor cursor, Start start)
      : cursor_(cursor),
        brackets_(start == Start::kInBrackets ? 1 : 0),
        at_line_start_(start == Start::kLine) {}

  void read(Token& token);
  Token next() {
    Token token;
    read(token);
    return token;
  }
  const Cursor& cursor() const { return cursor_; }

 private:
  void skip_space();
  Tok scan(Token& token);
  Tok scan_word(Token& token);
  Tok scan_number();
  Tok scan_operator();

  Cursor cursor_;
  int brackets_;
  bool at_line_start_;
};

}  // namespace gitapi::python::syntax
