// Builds an SVG image on a white ground, so that it reads on a dark page too.
#pragma once

#include <span>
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
inline constexpr std::string_view kFirst = "#1d4ed8";
inline constexpr std::string_view kSecond = "#b91c1c";
}  // namespace colour

// Whether a text's start, middle or end is placed at the given point, as in SVG's text-anchor.
enum class Anchor { kStart, kMiddle, kEnd };

class Svg {
 public:
  // `title` is given to screen readers, and drawn at the top.
  Svg(double width, double height, std::string_view title);

  void Line(Spot from, Spot to, std::string_view colour, double thickness);
  void DashedLine(Spot from, Spot to, std::string_view colour, double thickness);
  // A line through all the spots, with round corners.
  void Path(std::span<const Spot> spots, std::string_view colour, double thickness);
  void DashedPath(std::span<const Spot> spots, std::string_view colour, double thickness);
  void Polygon(std::span<const Spot> corners, std::string_view fill);
  // A rectangle with round ends.
  void Pill(Spot centre, double width, double height, std::string_view fill,
            std::string_view outline);
  void Square(Spot corner, double side, std::string_view fill);
  void Circle(Spot centre, double radius, std::string_view fill, std::string_view outline);
  // Draws text, centred vertically on `spot`.
  void Text(Spot spot, std::string_view text, std::string_view colour, double size,
            Anchor anchor = Anchor::kMiddle);

  std::string Finish() const { return body_ + "</svg>\n"; }

 private:
  std::string body_;
};

}  // namespace pegbox::pictures
