export { EatPage } from "./eat/EatPage";
export { GroupPage } from "./meet/GroupPage";
export { MeetPage } from "./meet/MeetPage";
export { MemoryPage } from "./MemoryPage";
export { PlacesPage } from "./PlacesPage";
export { WeekendPage } from "./weekend/WeekendPage";
