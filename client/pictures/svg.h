// Builds an SVG image on a white ground, so that it reads on a dark page too.
#pragma once

#include <string>
#include <string_view>

namespace pegbox::pictures {

struct Spot {
  double x;
  double y;
};

namespace colour {
inline constexpr std::string_view kWhite = "#ffffff";
inline constexpr std::string_view kInk = "#1f2937";
inline constexpr std::string_view kMuted = "#6b7280";
inline constexpr std::string_view kFaint = "#e5e7eb";
inline constexpr std::string_view kGood = "#15803d";
inline constexpr std::string_view kChanged = "#c2410c";
}  // namespace colour

class Svg {
 public:
  // The title, for screen readers and for a line at the top.
  Svg(double width, double height, std::string_view title);

  void Line(Spot from, Spot to, std::string_view colour, double thickness);
  void Square(Spot corner, double side, std::string_view fill);
  void Circle(Spot centre, double radius, std::string_view fill, std::string_view outline);
  // Centred on `centre`.
  void Text(Spot centre, std::string_view text, std::string_view colour, double size);

  std::string Finish() const { return body_ + "</svg>\n"; }

 private:
  std::string body_;
};

}  // namespace pegbox::pictures
